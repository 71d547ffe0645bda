// Which packages only log, count or trace, and what of them a handler may call to no effect.

const PACKAGES = `@google-cloud/logging @opentelemetry @sentry bunyan consola dd-trace debug hot-shots log4js
  loglevel newrelic node-statsd npmlog pino prom-client roarr signale statsd-client tslog winston`.split(/\s+/);

// A condition cannot be noticed, so nothing that answers a question is among these.
const ORDERS = new Set(
  `add addBreadcrumb addEvent captureException captureMessage child debug dec decrement end error extend finish gauge
  getLogger getMeter getTracer histogram inc increment info labels log noticeError observe record recordException set
  setAttribute setAttributes setStatus setTag startSpan startTimer timing trace verbose warn`.split(/\s+/),
);

/** @type {(name: string) => boolean} */
export const isInert = (name) => PACKAGES.some((known) => name === known || name.startsWith(`${known}/`));

/** @type {(member: string) => boolean} */
export const isOrder = (member) => ORDERS.has(member);
