"""Writes pydantic.json, with Pydantic 2: python pydantic_models.py > pydantic.json"""

import json
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import BaseModel, EmailStr, Field, HttpUrl


class Size(StrEnum):
    small = "small"
    large = "large"


class Card(BaseModel):
    kind: Literal["card"]
    last_digits: str = Field(pattern=r"^\d{4}$")


class Cash(BaseModel):
    kind: Literal["cash"]
    change: Decimal = Field(max_digits=5, decimal_places=2)


class Part(BaseModel):
    name: str = Field(min_length=1, max_length=20)
    parts: list["Part"] = []


class Order(BaseModel):
    id: UUID
    email: EmailStr
    site: HttpUrl | None = None
    placed: datetime
    due: date
    opens: time
    wait: timedelta
    size: Size = Field(description="How big it is")
    price: Decimal
    count: int = Field(gt=0, le=99)
    weight: float = Field(ge=0, multiple_of=0.25)
    tags: set[str]
    place: tuple[float, float]
    stock: dict[Size, int]
    payment: Annotated[Card | Cash, Field(discriminator="kind")]
    part: Part
    notes: dict[str, Any]


print(json.dumps(Order.model_json_schema()))
