// The requests of bench/generate.js, three of each kind. The texts are model-written.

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
