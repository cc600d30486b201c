export function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

export function decapitalised(name: string): string {
  return name.charAt(0).toLowerCase() + name.slice(1);
}
