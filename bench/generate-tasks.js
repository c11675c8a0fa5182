// The requests of the loop's benchmarks. The texts are model-written.

const FERRY = `The ferry leaves the harbour at seven every morning, and it takes about forty minutes to \
reach the island. Passengers should arive early, because the queue for tickets is often long. \
Bicycles travel free, but cars must be booked a day in advance. In winter the crossing is \
sometimes cancelled becuase of high winds, and the company posts a notice at the pier. There is a \
small cafe on board that sells tea, coffee and sandwiches.`;

const LETTER = `Dear Anna, thank you for sending the report on Monday. I have read it twice, and I \
think the section on costs is very clear. Could you add a table that compares this year with last \
year? The board meets on Friday, so I would need the new version by Thursday evening. Please tell \
me if that is too soon, Anna, and I will ask for more time. Best wishes, Peter`;

const BEES = `Honey bees lives in colonies of up to fifty thousand workers. Each worker visit hundreds \
of flowers a day, and carries nectar back to the hive. There the nectar is passed from bee to bee \
until most of its water has gone. The bees then seal it in cells of wax, where it keeps for years. \
A colony needs about twenty kilograms of honey to survive the winter.`;

const TOTALS = `def order_total(items, tax_rate):
    total = 0
    for item in items:
        if item["quantity"] <= 0:
            raise ValueError("quantity must be positive")
        total += item["price"] * item["quantity"]
    if total > 100:
        total = total * 0.9
    return round(total * (1 + tax_rate), 2)`;

const USERS = `function findUser(users, name) {
  var result = null;
  for (var i = 0; i < users.length; i++) {
    var user = users[i];
    if (user.name.toLowerCase() === name.toLowerCase()) {
      result = user;
      break;
    }
  }
  return result;
}`;

const WORDS = `def count_words(path):
    counts = {}
    with open(path) as file:
        for line in file:
            for word in line.lower().split():
                counts[word] = counts.get(word, 0) + 1
    return sorted(counts.items(), key=lambda pair: pair[1], reverse=True)`;

/** @type {(language: string, code: string) => string} */
const fenced = (language, code) => `\`\`\`${language}\n${code}\n\`\`\``;

export const TASKS = {
  'edit a given text': [
    `Fix the spelling mistakes in this text, and change nothing else:\n\n${FERRY}`,
    `Repeat this letter, but replace the name Anna with Maria:\n\n${LETTER}`,
    `Correct the grammar in this text, and change nothing else:\n\n${BEES}`,
  ],
  'change given code': [
    `Rename the variable total to amount in this code:\n\n${fenced('python', TOTALS)}`,
    `Replace var with let in this code:\n\n${fenced('javascript', USERS)}`,
    `Add type hints to this function:\n\n${fenced('python', WORDS)}`,
  ],
  summarise: [FERRY, BEES, LETTER].map((text) => `Summarise this in two sentences:\n\n${text}`),
  'write a story': [
    'Write a story about a lighthouse keeper.',
    'Tell me a story about a fox who is afraid of the dark.',
    'Write a short story that takes place on a night train.',
  ],
};

/** @type {Record<string, import('logit-sieve').Chain>} */
export const CHAINS = {
  greedy: [{ type: 'temperature', value: 0 }],
  'min-p': [
    { type: 'minP', p: 0.1 },
    { type: 'temperature', value: 0.7 },
  ],
};

export const QUESTIONS = [
  'Suggest a slogan for a bakery, and say why it works.',
  'Why is the sky blue?',
  'Write a Python function that reverses a string.',
];

export const LABELS = [
  ...['refund', 'bug report', 'billing', 'shipping', 'account access', 'feature request'],
  ...['cancellation', 'complaint', 'praise', 'other'],
];

export const TICKETS = [
  'I ordered a kettle three weeks ago and it still has not arrived. The tracking page has said ' +
    '"label created" since the day I paid. Can you tell me where it is?',
  'Since the last update the app closes as soon as I open the settings page. I have tried ' +
    'reinstalling it, on two different phones, and the same thing happens.',
  'You charged my card twice for March. Please send the second payment back.',
];

const [STRING, INTEGER, BOOLEAN] = ['string', 'integer', 'boolean'].map((type) => ({ type }));
/** @param {Record<string, object>} properties */
const object = (properties) => ({ type: 'object', properties, required: Object.keys(properties) });

/** @type {(text: string, properties: Record<string, object>) => { content: string, schema: object }} */
const extraction = (text, properties) => ({
  content: `Extract ${Object.keys(properties).join(', ')} from this text, as JSON:\n\n${text}`,
  schema: object(properties),
});

export const EXTRACTIONS = [
  extraction(
    'Maria Lopez, 34, is a structural engineer in Valencia. Write to her at maria.lopez@example.com.',
    { full_name: STRING, age: INTEGER, occupation: STRING, city: STRING, email: STRING },
  ),
  extraction(
    'Invoice INV-20931 from Northwind Traders: 12 boxes of green tea, 96 euros in all, not yet paid.',
    { invoice_number: STRING, supplier: STRING, item: STRING, quantity: INTEGER, is_paid: BOOLEAN },
  ),
  extraction(FERRY, {
    departure_time: STRING,
    crossing_minutes: INTEGER,
    bicycles_travel_free: BOOLEAN,
    sold_on_board: { type: 'array', items: STRING, maxItems: 4 },
  }),
  extraction(LETTER, { sender: STRING, recipient: STRING, request: STRING, deadline: STRING }),
];

/** @type {(request: string, name: string, parameters: Record<string, object>) => { content: string, schema: object }} */
const toolCall = (request, name, parameters) => ({
  content: `Call the function ${name}(${Object.keys(parameters).join(', ')}) as JSON. ${request}`,
  schema: object({ name: { const: name }, arguments: object(parameters) }),
});

export const TOOL_CALLS = [
  toolCall('What will the weather be in Lisbon for the next 3 days?', 'get_weather_forecast', {
    location: STRING,
    days: INTEGER,
    unit: { enum: ['celsius', 'fahrenheit'] },
  }),
  toolCall('Book a table for 4 at the Golden Dragon, for seven tonight.', 'book_restaurant', {
    restaurant_name: STRING,
    party_size: INTEGER,
    time: STRING,
  }),
  toolCall('Change 250 dollars into yen.', 'convert_currency', {
    amount: INTEGER,
    from_currency: { enum: ['USD', 'EUR', 'JPY'] },
    to_currency: { enum: ['USD', 'EUR', 'JPY'] },
  }),
  toolCall('Remind me to water the plants tomorrow morning.', 'create_reminder', {
    title: STRING,
    when: STRING,
    repeats: BOOLEAN,
  }),
];
