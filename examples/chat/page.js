// npx vite examples/chat
const CONTACT = {
  type: 'object',
  properties: {
    name: { type: 'string', maxLength: 40 },
    age: { type: 'integer', minimum: 0, maximum: 120 },
    city: { type: 'string', maxLength: 40 },
  },
  required: ['name', 'age', 'city'],
};

const form = document.forms[0];
const list = /** @type {HTMLElement} */ (document.querySelector('ol'));
const status = /** @type {HTMLElement} */ (document.querySelector('[role=status]'));
const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });

/** @type {(role: string, text: string) => void} */
function addMessage(role, text) {
  list.append(Object.assign(document.createElement('li'), { className: role, textContent: text }));
}

/** @type {(text: string, isWriting: boolean) => void} */
function showStatus(text, isWriting) {
  status.textContent = text;
  form.send.disabled = isWriting;
  form.stop.disabled = !isWriting;
}

form.addEventListener('submit', (event) => {
  event.preventDefault();
  addMessage('user', form.message.value);
  const messages = [...list.children].map((item) => ({
    role: item.className,
    content: item.textContent,
  }));
  worker.postMessage({ messages, schema: form.asJson.checked ? CONTACT : undefined });
  addMessage('assistant', '');
  form.message.value = '';
  showStatus('Writing', true);
});

form.stop.onclick = () => worker.postMessage('stop');

worker.addEventListener('message', ({ data }) => {
  if (data.text) list.lastElementChild?.append(data.text);
  if (data.status) showStatus(data.status, false);
});
worker.addEventListener('error', ({ message }) => (status.textContent = message));
