export function pack(message: object): any;
export function unpack(packed: object): any;
