import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Frame } from './Frame.tsx';

export function NotFoundPage(): ReactNode {
  return (
    <Frame title="No such page">
      <div className="empty">
        <h1>There is no such page</h1>
        <Link to="/">Go to the contests</Link>
      </div>
    </Frame>
  );
}

export function BrokenPage(): ReactNode {
  return (
    <Frame title="Error">
      <div className="empty">
        <h1>This page could not be shown</h1>
        <button type="button" onClick={() => location.reload()}>
          Reload
        </button>
      </div>
    </Frame>
  );
}
