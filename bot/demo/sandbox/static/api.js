/** `html` is safe to show: the server has escaped it. */
export class Notice extends Error {
  constructor(html, status) {
    super(html);
    this.html = html;
    this.status = status;
    this.isPassing = status === 0 || status === 504; // true only until the server next answers
  }
}

const STOPPED = "The sandbox is not running. Start it again with <code>bogey sandbox</code>.";

export async function post(path, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, request).catch(() => {
    throw new Notice(STOPPED, 0);
  });
  if (response.ok) return response.json();
  const { notice } = await response.json().catch(() => ({ notice: "Something went wrong. The terminal says more." }));
  throw new Notice(notice, response.status);
}
