/**
 * All that the server says, as ICU messages. fr.json has the French for each, and a test keeps it whole.
 * A key is a message's `code`. What follows a dot is sent as `params.case`.
 */
export const ENGLISH = {
  'not-found.match': 'There is no such match.',
  'not-found.finished-match': 'There is no such finished match.',
  'not-found.contest': 'There is no such contest.',
  'not-found.tournament': 'There is no such tournament.',
  'not-found.submission': 'There is no such submission.',
  'not-found.team': 'There is no such team.',
  'not-found.game': 'There is no such game.',
  'not-found.rejudge': 'There is no such rejudge.',
  'not-found.route': 'There is no such route.',
  'not-found.file': 'There is no such file.',
  'not-found.strategy': 'There is no such strategy.',
  'not-found.export': 'There is no such export for this game.',
  'not-found.task': 'There is no such {kind} waiting to be judged.',
  'not-found.matches': 'This tournament has no such matches.',
  'not-found.organizer': 'There is no such co-organizer.',
  'not-found.worker-link': 'There is no such worker link.',
  'not-found.assignment': 'That match is not in the hands of a machine of this link.',
  'not-found.announcement': 'There is no such announcement.',
  'not-found.adjustment': 'There is no such adjustment.',
  'not-found.exercise': 'Your team has no such exercise.',
  'not-found.mistake': 'The report of this upload has no mistake in that match. Open the report again.',
  'forbidden.organizer': 'Only organizers can do this.',
  'forbidden.team': 'Only a team can do this.',
  'forbidden.contest': 'Your team is in another contest.',
  'forbidden.submission': 'Only its team and the organizers can see a submission.',
  'forbidden.match': "This is another team's match.",
  unauthorized: '{refusal} Sign in first.',
  'unauthorized.token': 'This link or token is not valid. An organizer can give you a new one.',
  'cross-site': 'This request did not come from the site. Scripts use a bearer token.',
  'other-team': 'This browser has since signed in as another team. Nothing was done.',
  'unauthorized.worker-link':
    'This is not a worker link, or it has been ended. An organizer can make one under Workers.',
  'wrong-record': 'That record is not of the match that this machine was given.',
  withdrawn: 'Your team has been withdrawn from the contest. Ask an organizer.',
  'server-error': 'The server could not do this just now. Try again in a moment.',
  'disk-full': "The server's disk is full, so nothing can be saved. Tell an organizer, then try again.",
  'rate-limited.address':
    'Too many requests from this address: the limit is {limit} a minute. Wait a moment and try again.',
  'rate-limited.requests':
    'Too many requests from your team: the limit is {limit} a minute. Wait a moment and try again.',
  'rate-limited.uploads':
    'Too many uploads from your team: the limit is {limit} a minute. Wait a moment and try again.',
  'rate-limited.sign-ups':
    'Too many sign-ups from this address: the limit is {limit} a minute. Wait a moment and try again.',
  'rate-limited.unstored': "The server is still storing your team's last files. Wait a moment and try again.",
  'rate-limited.waiting-checks':
    'Your team has {count} uploads waiting for their check. Wait for a verdict, then try again.',
  'rate-limited.waiting-requests':
    'Your team has {count} requests waiting for the judge. Wait for one, then try again.',
  quota:
    'Your team has used its {count} minutes of judging for this hour. You can still upload, and the kit has no limit.',
  'too-many-streams': 'The server keeps at most {limit} event streams open.',
  'too-large.file': 'The file is too large: the limit is {size} MB.',
  'too-large.json': 'A JSON body is at most {size} KB.',
  'invalid-request.field': '{field}: {text}',
  'invalid-request.body': '{text}',
  'invalid-request.rules': '{text}',
  'invalid-request.no-json': 'Send a JSON body, with Content-Type: application/json.',
  'invalid-request.bad-json': 'The body is not valid JSON.',
  'invalid-request.unreadable': 'The request cannot be read.',
  'invalid-request.no-file': 'Send one file as multipart/form-data, in a field named "file".',
  'invalid-request.no-files': 'Send the files as multipart/form-data, in a field named "files".',
  'invalid-request.form': '{cause}. {advice}',
  'invalid-request.cursor': 'The cursor must be an earlier nextCursor.',
  'invalid-request.no-name': 'A name is needed.',
  'invalid-request.long-name': 'A name is at most {limit} characters long.',
  'invalid-request.empty-name': 'A name cannot be empty.',
  'invalid-request.control-name': 'A name cannot hold control characters.',
  'invalid-request.slug': 'A slug is up to 40 lower-case letters, digits and hyphens.',
  'invalid-request.game': 'There is no game "{game}". The games are {games}.',
  'invalid-request.copy-game': 'A copy has the game of its original, which is "{game}".',
  'invalid-request.no-game': 'Give "game", or a contest to copy as "copyOf".',
  'invalid-request.points':
    'Give the points from first place down: no rank may earn more than the one above it.',
  'invalid-request.odd-pairing':
    'Each paired opening is played from both seats, so a pairing needs an even number of matches.',
  'invalid-request.time': 'A time is written as 2027-03-12T18:00.',
  'invalid-request.time-zone': 'A time zone is written as Europe/Paris.',
  'invalid-request.past-start': 'A start cannot be scheduled in the past. Check the date and the time zone.',
  'invalid-request.no-moment':
    '{time} is not one moment in {zone}: there is no such date, or the clocks change then.',
  'invalid-request.far-time': '{time} is too far from today. Check the year.',
  'invalid-request.match-over': 'The match is over in that position. Go back a move.',
  'invalid-request.from':
    'Give "from" and "turn" together, and with no "moves", "settings", "seed" or "secret".',
  'invalid-request.from-unfinished': 'That match is not over yet, so no other can start from it.',
  'invalid-request.turn': 'That match has turns 0 to {last}.',
  'invalid-request.house': 'There is no such house strategy or reference. They are {names}.',
  'invalid-request.ladder-row': "A player is the id of one of the ladder's rows.",
  'invalid-request.rejudge-scope':
    'Give "match" or "workerLink", an id, or "teams", the ids of a team or of a pairing.',
  'invalid-request.folder': 'The server cannot read {folder}: {cause}',
  'invalid-request.zip': '{file} cannot be opened: {cause}. It may be incomplete, so download it again.',
  'invalid-request.roster': 'Nothing was imported.\n{problems}',
  'invalid-request.gradebook': 'No grade was written.\n{problems}',
  'invalid-request.gradebook-workbook':
    'This is a workbook. Export the gradebook as a CSV or text file, which every platform can import.',
  'invalid-request.gradebook-students':
    'No column of this file says who its students are. Export it again with their ids, logins, addresses or names.',
  'invalid-request.no-teams': 'The roster has no team under its header.',
  'invalid-request.not-csv': 'This is not a CSV file or a spreadsheet. Save it as "CSV UTF-8".',
  'invalid-request.not-utf8':
    'This file is not UTF-8: it was probably saved as Windows-1252, and its accents would be lost. Save it as "CSV UTF-8".',
  'invalid-request.workbook':
    'This file cannot be read as a spreadsheet. It may be damaged, or have a password ({cause}).',
  'invalid-request.large-workbook':
    'This spreadsheet holds too much to be read. Copy the class list into a new one.',
  'invalid-request.large-roster': 'A roster or a gradebook has at most {rows} rows and {columns} columns.',
  'invalid-request.many-students': 'A contest has at most {limit} students.',
  'invalid-request.crowded-collection':
    '{file} holds too much. The zips that are collected at once have at most {count} files and folders in all.',
  'invalid-request.hard-collection':
    'These files are too hard to read at once. Collect fewer of them at a time.',
  'invalid-request.large-collection':
    '{file} holds too much. Collect at most {files} files and {size} MB at once.',
  'invalid-request.reference': 'This contest has no reference called "{name}".',
  'invalid-request.confirm': 'To delete this contest, confirm with its short name, "{slug}".',
  'row.name': 'Row {row}: {problem}',
  'row.shape': 'Row {row}: it does not fit the header. Look for a stray quote or separator.',
  'row.number': 'Row {row}: "{text}" is not a whole number from 0 to {highest}.',
  'row.taken': 'Row {row}: the number {number} already belongs to {name}.',
  'row.renumbered': 'Row {row}: {name} already has the number {own}, not {number}.',
  'row.footer': 'Row {row}: "{name}" looks like a footer. Remove it, or move it up if it is a team.',
  'row.more': '…',
  'row.accents': 'Row {row} has "{name}", and row {otherRow} has "{other}".',
  'row.respelt': 'Row {row} has "{name}", and the contest has a team "{other}".',
  'row.reference': 'Row {row}: "{name}" is the name of one of your references.',
  'row.groups': 'Row {row}: "{name}" lists several groups.',
  'row.classes': 'Rows {row} and {otherRow} have "{name}" in two classes.',
  'row.strangers': 'Row {row}: the contest has a team "{name}", whose students are not in this list.',
  'row.no-class': 'Row {row}: it has no class, and its team is in several.',
  'row.rounded':
    'Row {row}: "{text}" is a number that a spreadsheet has rounded. Use the file as it was exported.',
  'row.large-team': 'Row {row}: {name} has more than {limit} students. Check which column names the team.',
  'row.long-member': "Row {row}: a student's name, address or id is longer than {limit} characters.",
  'row.two-teams': 'Rows {row} and {otherRow} put {key} in different teams. Remove one of them.',
  'row.shared-key': 'Rows {row} and {otherRow} give {key} to different students.',
  'slug-taken': 'There is already a contest "{slug}".',
  'still-hidden':
    'The game of "{slug}" is still hidden, and an open copy would show it. Give the copy an opening time.',
  'game-missing': 'The server was started without the game "{game}". Tell an organizer.',
  'registration-closed': 'Registration is closed. Ask an organizer to add your team.',
  'contest-full': 'A contest has at most {count} teams.',
  'contest-full.references': 'A contest has at most {count} references.',
  'contest-full.announcements': 'A contest has at most {count} announcements. Remove an old one.',
  'contest-full.stages': 'A contest can have at most {count} stages.',
  'contest-full.numbers': 'Every team number is taken. An organizer can delete teams that never played.',
  'server-full.machines': 'A server has at most {count} joined machines.',
  'server-full.contests': 'A server has at most {count} contests. Delete an old one.',
  'server-full.organizers': 'A server has at most {count} co-organizers. Remove one.',
  'server-full.worker-links': 'A server has at most {count} worker links. End one.',
  'too-many-cards': 'A team already has {count} cards. Make it a new link, which ends them.',
  'too-many-exercises': 'A team can keep {count} exercises. Remove one that you now get right.',
  'too-many-uploads':
    'A team may send {count} uploads, and {size} MB in all. Give your file to an organizer, who can still collect it.',
  'unconfirmed-teams':
    'These teams signed themselves up. Confirm or withdraw them before a stage that counts for points:\n{teams}',
  'unconfirmed-teams.played':
    '"{name}" was played with teams that are not confirmed, so it cannot count for points. Confirm them, disqualify them, or run it again without them:\n{teams}',
  'team-has-played':
    'Nothing was deleted, because these teams have played in a tournament. Withdraw or disqualify them instead:\n{teams}',
  'invalid-request.no-reason': 'Give a reason.',
  'invalid-request.webassembly': 'WebAssembly is imported by TypeScript, so allow TypeScript too.',
  'invalid-request.adjustment': 'Give a number of points other than 0, with at most six decimals.',
  'invalid-request.not-later':
    'A team can only be given more time, and every team already has until then. Check the date and the time zone.',
  'too-many-adjustments': 'A team can have {count} adjustments. Remove some, and give their sum as one.',
  'invalid-request.deep-json': 'A JSON body has at most {depth} lists and objects inside one another.',
  'invalid-request.bad-text': 'The request holds a character that is not text.',
  'disk-full.reserved':
    "The server's disk is nearly full, so the room that is left is kept for the uploads of confirmed teams. Tell an organizer.",
  'start-failed': "Its settings do not suit the game's present rules. Open the stage, and save it again.",
  'name-taken': 'Another team has that name. If it is yours, sign in with your link.',
  'name-taken.reference': 'A team or a house strategy has that name.',
  'personal-name':
    "That name holds a student's. Erasing the students of their contest would not reach it here, so choose another.",
  'language-off':
    'That upload is in {language}, which is turned off in this contest. Turn it on in the settings first.',
  'other-game': 'That upload plays "{game}", and this contest has another game.',
  'name-taken.stage': 'Another stage is called "{name}".',
  'number-taken': 'Another team has the number {number}.',
  'deadline-passed': 'The deadline for uploads has passed.',
  'newer-upload':
    'A teammate has just submitted a file that you have not seen, so yours was not submitted. Submit it again to replace theirs.',
  stuck: 'The judge could not check this file, through no fault of yours. Tell an organizer.',
  'no-upload': 'Your team has no accepted upload yet.',
  'no-upload.other': 'That is not one of your accepted uploads.',
  'not-your-turn': 'It is not your turn, or a teammate has just played it.',
  'illegal-move': '{text}',
  'rules-changed': 'The rules of the game have changed since this match began. Start a new one.',
  'rules-changed.exercise':
    'The rules of the game have changed since this match, so it cannot be an exercise.',
  'no-coach': 'The organizers have turned off mistakes and exercises in this contest.',
  'no-practice': 'This contest has no practice ladder.',
  sealed: 'This is sealed until the organizers reveal the final.',
  'sealed.start': 'A tournament with no points would give the sealed one away. Reveal that one first.',
  'too-few-entries.seats':
    'A tournament needs at least as many accepted strategies as a match has players. Wait for more, or lower that number in the settings.',
  'invalid-request.seat': 'That seat is not in this match, or is not to move.',
  'invalid-request.stage-key':
    "A stage's key has 1 to 40 small letters, digits or hyphens, and does not begin with a hyphen.",
  'invalid-request.stage': 'There is no stage with the key "{key}".',
  'invalid-request.kind': "A tournament's kind is the key of one of the stages, which are: {keys}.",
  'invalid-request.no-parameter': 'The format of "{name}" takes no number of {parameter}.',
  'invalid-request.needs-parameter': 'The format of "{name}" needs a number of {parameter}.',
  'invalid-request.two-seats':
    '"{name}" pairs teams off, so it needs matches of two players, and these have {seats}. Give it two players if the game allows that, or choose another format.',
  'invalid-request.solo':
    'In a game for one, teams have no opponents. So "{name}" must be a round-robin, which gives every team the same luck.',
  'invalid-request.circle': 'A stage cannot take its teams from itself, even through other stages.',
  'invalid-request.top': '"{name}" must take at least {count} teams.',
  'not-found.version': 'This version of the rules was not kept.',
  'not-found.stage': 'There is no such stage.',
  'too-few-entries.none':
    'A tournament needs at least two teams with an accepted strategy, and there is none.',
  'too-few-entries.one':
    'A tournament needs at least two teams with an accepted strategy, and there is only one.',
  'under-way': 'Its previous run was still under way.',
  'cancelled.by-hand': 'An organizer cancelled it.',
  'other-rules': 'It cannot go on until the server has the version of the game that it began with.',
  'other-rules.rejudge': 'It was played with another version of the game, so it cannot be rejudged.',
  'cancelled.no-game': 'The server was started without its game.',
  finished: 'This tournament has already finished.',
  preparing: 'This tournament is not being played.',
  running: 'This tournament is not being played.',
  paused: 'This tournament is not being played.',
  cancelled: 'This tournament is not being played.',
  'not-finished': 'Wait until the tournament has finished.',
  'not-finished.tournament': 'Only a finished tournament can be rejudged.',
  'not-finished.rejudge': 'Wait until its matches have been played.',
  rejudging: 'A rejudge is open. Apply it or discard it first.',
  closed: 'This rejudge has already been applied or discarded.',
  'no-points': 'Only a finished tournament that counts for points gives any.',
  'choose-column':
    'It is not clear which column has the teams. Choose it, or say that each student plays alone.',
  'choose-column.teams-or-students':
    'These names may be teams or students, and the names of teams are public. Choose the column of the teams, or say that each student plays alone.',
  'choose-column.partners':
    "The column of the teams seems to name each student's partner. Add a column with a name or a number for each team, and choose that.",
  'choose-column.no-students': 'It is not clear which column has the students. Choose it.',
  'choose-column.grades': 'Choose the column that takes the grades.',
  'choose-column.not-grades': 'The gradebook needs its column "{label}" as it is. Choose another.',
  'choose-column.formula': 'A spreadsheet would take "{label}" for a formula. Begin it with a letter.',
  'choose-groups':
    'Some students are in several groups. Say which groups are classes, and not teams.\n{problems}',
  'choose-classes':
    'Two classes may each have a team of the same name. Say whether those are two teams or one.\n{problems}',
  'choose-column.no-header':
    'The roster needs a header, such as a column called "name" or "team". If its first row is a header, choose the column that has the teams.',
  'choose-column.unknown': 'The roster has no column called "{label}". Choose one of its columns.',
  'choose-sheet': 'It is not clear which sheet has the teams. Choose it.',
  accents:
    'Some names differ only by their accents, and two teams cannot have such names. Rename one, or confirm that they are the same team.\n{problems}',
  'files-changed': 'The files have changed since the preview. Choose them again.',
  'set-aside': 'An organizer has set this upload aside, so it does not play.',
  'not-accepted': 'Only an upload that is accepted, or whose check is stuck, can be set aside.',
  'not-accepted.reference': 'Only an accepted upload can be made a reference.',
  'gives-points': 'Beating {name} gives points. Remove its points first.',
  'no-reference':
    'A reference that gives points has no accepted file. Upload it again, or remove its points.',
  'no-reference.gauntlet':
    'A gauntlet is played against the references, and none has an accepted file. Upload one again, or remove them to play the house strategies.',
  'not-open': 'This contest has not opened yet.',
  'key-taken': 'Another stage has the key "{key}".',
  'stage-in-use':
    '"{name}" has been run, and its results are kept. Give it a weight of 0 if it should not count.',
  'stage-in-use.source': '"{name}" takes its teams from this stage. Change that first.',
  'no-source': 'It takes its teams from a stage that has no finished run.',
  'no-source.active': 'It takes its teams from a stage that is still being played.',
  'no-source.sealed':
    'It would give away the sealed stage that it takes its teams from. Reveal that stage first.',
  'too-few-matches': 'The budget is too small for every entry to play once from each seat.',
  'too-many-matches':
    'It would have more matches than a tournament may. Choose fewer matches in a pairing, or the rated format.',
  'too-many-matches.forecast':
    'It would have {matches} matches, which is about {hours} hours of work for one core. A tournament may have {limit}. Choose fewer matches in a pairing, or the rated format.',
  'finding.fault': 'Your strategy {what} in {count} of its {of} matches, and a fault always loses. {remedy}',
  'finding.fault-once': 'Your strategy {what} in its only match, and a fault always loses. {remedy}',
  'finding.fault-seat':
    'Your strategy {what} only as player {seat}: in {count} of its {of} matches in that seat. Look for code that assumes which player you are, and try it as player {seat}.',
  'finding.fault-openings':
    'Your strategy {what} only when a match starts from an opening: in {count} of those {of} matches. A few random moves have then been played for you, so read the position from the state, and do not assume the standard start.',
  'finding.fault-standard':
    'Your strategy {what} only from the standard start: in {count} of those {of} matches. Look at what it does on its first turns, which an opening plays for it.',
  'finding.openings':
    'You lost {count} of {of} matches that start from an opening, against {otherCount} of {otherOf} from the standard start. An opening plays a few random moves for you, so choose each move from the position, and not from a fixed plan.',
  'finding.seat':
    'You lost {count} of {of} matches as player {seat}, against {otherCount} of {otherOf} otherwise. Look for code that assumes which player you are, such as a direction or the sign of a score.',
  'finding.win-in-one':
    'You missed a win in one move {where}: on turn {turn}, {better} would have won, and you played {played}. Before anything else, try each legal move, and play one that wins at once.',
  'finding.missed-win':
    'You missed a sure win {where}: on turn {turn}, {better} would have won against any reply, and you played {played}. Look a few moves further ahead.',
  'finding.allowed-loss':
    "You let your opponent force a win {where}: on turn {turn} you played {played}, and {better} was safer. Before you choose a move, look at your opponent's best reply to it.",
  'finding.drop':
    'One move made your position much worse {where}: on turn {turn} you played {played}, and a search prefers {better}. Compare the two, and work out why your code chose the first.',
  'finding.measure': 'In {count} of {of} losses, {text}',
  'finding.turn-limit':
    'The turn cap ended {count} of {of} matches in a draw. See whether your strategy goes round in circles, and make it prefer moves that bring the end nearer.',
  'finding.ending':
    'The ending "{text}" decided {count} of {of} losses, and only {otherCount} of {otherOf} wins. Read that rule again, and make your strategy see it coming.',
  'finding.opponent':
    'You lost {count} of {of} matches against {opponent}. Watch the shortest of those losses, and look for what it does that your strategy does not expect. A search gets stronger with fewer moves to try, or with a score that counts more of what matters.',
  'finding.own-version':
    'You lost {count} of {of} matches against your own version {version}. Carry on from that one, and change one thing at a time.',
  'finding.losses':
    'You lost {count} of {of} matches, and no one cause stands out. Watch the shortest of those losses, and find the first move that you would not have played yourself.',
  'finding.time-unused':
    "In {count} of {of} losses, you used at most a tenth of your time: on average, a decision took at most {ms} ms of its {budget} ms. Use the rest to look further ahead, at your opponent's replies and then at your own. The guide to writing a strategy, on the Rules page, shows how.",
  'finding.time-short':
    'You nearly ran out of time in {count} of {of} matches: one decision took {ms} ms of its {budget} ms. Stop searching a little sooner, since one late decision loses the match.',
  'coached.openings': '{studied} (all your losses began with an opening)',
  'coached.one': 'in the one match that was studied',
  'coached.several': 'in {count} of the {of} matches that were studied',
  'fault.line': 'crashed at line {line} of {file}',
  'fault.crash': 'crashed',
  'fault.timeout': 'ran out of time',
  'fault.memory': 'ran out of memory',
  'fault.illegal-move': 'played an illegal move',
  'fault.several': 'made a fault',
  'remedy.crash': 'Read the error, and look in the replay at the position that caused it.',
  'remedy.timeout':
    'Check the time that is left as you search, and return your best move so far well before it ends.',
  'remedy.memory': 'Look for a list or a cache that keeps growing, and empty it between turns.',
  'remedy.illegal-move': 'Return only a move from the list of legal moves that the state gives you.',
  'mistake.win-in-one': 'On turn {turn} you played {played}, and {better} would have won at once.',
  'mistake.missed-win': 'On turn {turn} you played {played}, and {better} would have won against any reply.',
  'mistake.loss-in-one':
    'On turn {turn} you played {played}, which let your opponent win with one move. {better} did not.',
  'mistake.allowed-loss':
    'On turn {turn} you played {played}, which let your opponent force a win. {better} was safer.',
  'mistake.drop': 'On turn {turn} you played {played}, and a search rates {better} much higher.',
  'stage-name.week': 'Week {number}',
  'stage-name.groups': 'Groups',
  'stage-name.cup': 'Cup',
  'heading.name': 'name',
  'heading.email': 'email',
  'heading.total': 'total',
  'heading.adjustment': 'adjustment',
  'heading.reason': 'reason',
  'heading.friday': 'friday',
  'heading.saturday': 'saturday',
  'heading.rank': 'rank',
  'heading.number': 'number',
  'heading.team': 'team',
  'heading.wins': 'wins',
  'heading.draws': 'draws',
  'heading.losses': 'losses',
  'heading.score': 'score',
  'heading.place': 'place',
  'heading.pairingPoints': 'pairingPoints',
  'heading.buchholz': 'buchholz',
  'heading.rating': 'rating',
  'heading.low': 'low',
  'heading.high': 'high',
  'heading.points': 'points',
  'heading.status': 'status',
  'heading.withdrawn': 'withdrawn',
  'heading.disqualified': 'disqualified',
} as const;
