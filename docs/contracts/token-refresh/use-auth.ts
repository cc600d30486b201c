import { useEffect, useState } from 'react';

export function useAuth(): string | undefined {
  const [token, setToken] = useState<string>();
  useEffect(() => {
    const refresh = async (): Promise<void> => {
      const response = await fetch('/refresh', { method: 'POST' });
      setToken(await response.text());
    };
    refresh();
  }, []);
  return token;
}
