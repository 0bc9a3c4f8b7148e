import { type ReactNode, useState } from 'react';
import { workerLine } from '#api/worker-line.ts';
import { useSiteAddress } from '../../client/site-address.ts';
import { rich, t } from '../../language/language.ts';
import { CopyField } from '../../parts/CopyField.tsx';
import { Box } from '../../parts/Input.tsx';
import { Select } from '../../parts/Select.tsx';

interface Props {
  link: { name: string; kit: string; token: string };
  /** The server's own addresses on a network. */
  origins: readonly string[];
}

export function JoinLine({ link: { name, kit, token }, origins }: Props): ReactNode {
  const { address, isLocal } = useSiteAddress();
  const [isWindows, setWindows] = useState(false);
  const [chosen, setChosen] = useState<string>();
  // The address that this browser uses is known to work, so it is replaced only if no other computer could use it.
  const choices = isLocal ? origins : [address];
  const origin = chosen ?? choices.at(0) ?? address;
  return (
    <div className="notice">
      {choices.length === 0 && (
        <p className="notice bad" role="alert">
          {rich(
            'Only this computer can reach {address}, so this line would not work on another. Start Joute with {flag}, open the address that it prints, and get a new line there.',
            { address, flag: <code>--host 0.0.0.0</code> },
          )}
        </p>
      )}
      <p role="status">
        {t(
          'Paste this line in a terminal on each computer, and leave it running. The line is not shown again.',
        )}
      </p>
      {choices.length > 1 && (
        <div className="field">
          <Select
            label={t('This computer’s address on their network')}
            value={origin}
            options={choices.map((each) => [each, each])}
            onChange={setChosen}
          />
        </div>
      )}
      <Box checked={isWindows} onChange={setWindows}>
        {t('Those computers run Windows')}
      </Box>
      <CopyField
        wraps
        label={rich('The line for {name}', { name: <bdi>{name}</bdi> })}
        text={workerLine(origin, kit, token, { isWindows })}
      />
      <p className="hint">
        {t('A computer needs Node 24.6 or later, and must reach this site. It needs nothing else.')}
      </p>
    </div>
  );
}
