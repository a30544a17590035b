export { deal } from './deal.js';
export { sameDatabase } from './same-database.js';
