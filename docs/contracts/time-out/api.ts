export const TIME_OUT_MS = 5000;

export async function getUser(id: string): Promise<unknown> {
  const response = await fetch(`/users/${id}`);
  return response.json();
}
