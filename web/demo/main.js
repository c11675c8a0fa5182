import { alertLine, messageOf } from './ui/dom.js';

// Imported late, so that a browser that cannot run the library is told why.
import('./app.js')
  .then((app) => app.start())
  .catch((error) => {
    const text = `The page could not start: ${messageOf(error)}`;
    document.body.append(alertLine(text));
  });
