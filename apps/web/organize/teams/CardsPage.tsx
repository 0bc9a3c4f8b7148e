import { QRCodeSVG } from 'qrcode.react';
import type { ReactNode } from 'react';
import { entryName } from '#core/text/text.ts';
import { request, useAction } from '../../client/api.ts';
import { useSiteAddress } from '../../client/site-address.ts';
import { useContest } from '../../contest/contest.ts';
import { rich, t } from '../../language/language.ts';
import { Failure } from '../../parts/parts.tsx';
import { useForgetErased } from './erased.ts';

export function CardsPage(): ReactNode {
  const { slug, name } = useContest();
  const { address, isLocal, signInLink } = useSiteAddress();
  useForgetErased();
  const make = useAction(() => request('POST /contests/:slug/cards', { slug }));
  return (
    <>
      <section className="card unprinted">
        <h2>{t('Sign-in cards')}</h2>
        <p>
          {t(
            'A card signs its team in, so hand it to that team alone. Earlier cards and links go on working.',
          )}
        </p>
        {isLocal && (
          <p className="notice bad" role="alert">
            {rich(
              'Only this computer can reach {address}, so these cards would not work. Start Joute with {flag}, and open the address that it prints.',
              {
                address,
                flag: <code>--host 0.0.0.0</code>,
              },
            )}
          </p>
        )}
        <button
          type="button"
          className="primary"
          disabled={make.isPending}
          onClick={() => (make.isSuccess ? print() : make.mutate())}
        >
          {make.isSuccess ? t('Print') : t('Make the cards')}
        </button>
        <Failure error={make.error} />
      </section>
      <ul className="cards">
        {make.data?.teams.map((team) => (
          <li key={team.id}>
            <QRCodeSVG
              value={signInLink(team.token)}
              level="M"
              marginSize={4}
              title={t('Secret link of {name}', { name: team.name })}
            />
            <div>
              <small>{name}</small>
              <h3>
                <bdi>{team.name}</bdi>
              </h3>
              {t('Team {number}', { number: team.number })} · {entryName(team.number)}.ts
            </div>
            <p>{t('Scan the code, or type this address. Keep it secret: it signs in as your team.')}</p>
            <samp>{signInLink(team.token)}</samp>
          </li>
        ))}
      </ul>
    </>
  );
}
