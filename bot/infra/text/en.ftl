# English. Another language is a copy of this file, named after its Discord locale.
# Discord's markdown applies, except in buttons, menus and commands.
# A line that continues a message must not begin with * [ or a full stop.

language-name = English
game-name = Easy Peasy
list-comma = {", "}
you = You
for-you = 🤖 For you
forgotten-player = Former player
unnamed-player = No name
computer-any = Bot
computer-easy = Easy bot
computer-normal = Normal bot
computer-hard = Hard bot

## Commands. Names: 1 to 32 lower-case letters, digits or hyphens. Descriptions: up to 100 characters.

command-easypeasy = easypeasy
command-easypeasy-about = Open a table of Easy Peasy, a card game for 2 to 6 players
command-join = join
command-join-about = Take a seat at this channel's table, or take yours back
command-start = start
command-start-about = Start the game (host)
command-leave = leave
command-leave-about = Leave the table. In a game, a computer plays on for you
command-hand = hand
command-hand-about = Show your hand and your moves, to you alone
command-play = play
command-play-about = Make a move by typing it
command-board = board
command-board-about = Bring the board to the bottom of the channel
command-end = end
command-end-about = End this channel's table (host or moderator), or give up a game against computers
command-unseat = unseat
command-unseat-about = Remove a player. In a game, a computer keeps the seat (moderator)
command-replay = replay
command-replay-about = Get the last game's record, or step through a finished game
command-rules = rules
command-rules-about = Read the rules
command-help = help
command-help-about = List the commands
command-tutorial = tutorial
command-tutorial-about = Learn the game in three minutes, in private
command-daily = daily
command-daily-about = Play today's deal, the same for everyone, in private
command-tournament = tournament
command-tournament-about = Open the sign-up for a live tournament (moderator)
command-league = league
command-league-about = Open the sign-up for a league, which everyone plays in their own time (moderator)
command-tournament-edit = tournament-edit
command-tournament-edit-about = Change the name or the start of this channel's tournament or league (moderator)
command-challenge = challenge
command-challenge-about = Play the same deals as a friend or this channel, each in your own time, and compare
command-games = games
command-games-about = List your games, those that wait for you first, and this server's open tables
menu-invite = Invite to a table
command-stats = stats
command-stats-about = Show a player's statistics in this server
command-leaderboard = leaderboard
command-leaderboard-about = Show this server's week, today's deal, its ratings or a month's table
command-settings = settings
command-settings-about = Set this server's defaults and channels
command-checkup = checkup
command-checkup-about = Try out all that the bot needs in this channel (Manage Server)
command-preferences = preferences
command-preferences-about = Choose card faces or plain symbols, your language, and where pings come
command-forget-me = forget-me
command-forget-me-about = Delete your name and statistics from the bot

option-length = length
option-length-about = When the game ends
option-peek = peek
option-peek-about = House rule: players see their own face-down cards
option-computers = computers
option-computers-about = How many computer players to seat
option-level = level
option-level-about = How well the computers play
option-pace = pace
option-pace-about = How long a turn may take
option-thread = thread
option-thread-about = Open the table in a new thread
option-language = language
option-language-about = The language of the table's public messages
option-move = move
option-move-about = For example: red 7 left, R7>L, 7, draw
option-player = player
option-player-about = Which player
option-invite = invite
option-invite-about = Ping this person once to come and play
option-games = games
option-games-about = How many games everyone plays
option-days = days
option-days-about = How many days people have to play a game
option-starts = starts
option-starts-about = For example: 20:00, fri 8pm, in 30 min
option-name = name
option-name-about = What to call it
option-repeat = repeat
option-repeat-about = Start the next league when this one ends, with those who played
option-period = period
option-period-about = Which ranking
option-timezone = timezone
option-timezone-about = Sets the server's time zone. Type a city, a country, JST or UTC+9

## Options and settings

setting-is = { $setting }: { $value }
setting-length = Length
setting-pace = Pace
setting-level = Computers
setting-language = Language
setting-peek = Peek
setting-hints = Hints
setting-casual = Game
setting-threads = New thread
setting-faces = Cards
setting-invitations = Invitations
setting-direct = Turn pings
setting-mornings = Yesterday's ranking
setting-champions = Monthly champions
switch-on = on
switch-off = off
length-3-rounds = 3 rounds
length-5-rounds = 5 rounds
length-30-points = Until 30 points
length-50-points = Until 50 points
pace-fast = Fast, 30 s a turn
pace-live = Live, 90 s a turn
pace-daily = A turn a day
pace-untimed = Untimed
level-easy = Easy
level-normal = Normal
level-hard = Hard
casual-no = Rated
casual-yes = Casual
faces-yes = faces
faces-no = plain symbols, for screen readers
direct-no = in the channel
direct-yes = by direct message
setting-streak = Streak reminder
streak-no = none
streak-yes = by direct message
terms-rated = Rated
terms-casual = Casual
language-auto = the opener's
language-discord = as in Discord
threads-auto = at a turn a day
period-this-month = This month
period-last-month = Last month
period-all = All time
period-daily = Today's deal
period-this-week = This week
period-last-week = Last week
options-title = **Table options** · changes apply at once
options-for-host = The table's host, { $host }, chooses its options.
options-peek-means = Peek lets players see their own face-down cards.
options-rated-means = A rated game takes two or more people in a server, and has no hints. A casual one has them, if the server allows.
settings-title = **Defaults for this server**
settings-saved-at-once = Changes are saved at once. A host can still choose otherwise for one table.
settings-channels = **Channels** in which tables may open, their threads included
settings-every-channel = Every channel
settings-managers-only = Only members with Manage Server can change the settings.
preferences-title = **Your preferences**
preferences-means = They hold in every server. Cards and language are those of the messages that only you see.
preferences-direct = If Discord refuses a direct message to you, pings go back to the channel and reminders stop, until you choose them again.
preferences-unblock = Allow invitations again from…
community-title = **Community settings**
community-zone = Time zone: `{ $zone }`, where it is now { $time }. Change it with `/settings timezone:`.
community-no-zone = No time zone is set, so days turn in `{ $zone }`, where it is now { $time }. Set one with `/settings timezone:`.
community-news = **Morning post**, at 8:00 in this channel:
mornings-on = The morning post is on in this channel. It comes at 8:00, from the day after someone finishes `/daily` here.
mornings-zone = In which time zone is that? Until you choose it is UTC. `/settings timezone:` finds any that is not listed.
community-nowhere = Nowhere
community-role = **Call players** in a lobby pings this role:
community-nobody = No role
community-no-member = I am no member of this server, so I cannot post on a schedule.
community-cannot-post = I may not post in that channel. Give me View Channel and Send Messages there.
community-cannot-mention = That role will get no ping until its settings let anyone mention it.
unknown-zone = I do not know that time zone, so nothing has changed. Pick one below, or try a larger city, your country or an offset such as `UTC+9`.
which-zone = Which time zone do you mean? Nothing has changed yet.
zone-pick = Pick a time zone
zone-first = Europe/London

## Buttons

button-join = Join
button-leave = Leave
button-start = Start
button-add-computer = + Computer
button-remove-computer = − Computer
button-options = Options
button-rules = Rules
button-tutorial = Tutorial
button-more = More…
button-hand = My hand
button-hint = Hint
button-next-round = Next round
button-round-cards = Round { $round }'s cards
button-refresh = 🔄 Refresh
button-take-back = Take my seat back
button-log = The latest moves
button-board = Bring the board down
button-history = Replay
button-end = End the table
button-cancel = Cancel
button-go-to-table = Go to the table
button-rematch = Rematch
button-play = Play
button-next-level = Play the next level
button-retry = Retry { $number }
button-copy = 🌐 My copy
button-preferences = Preferences
button-daily = Play today's deal
button-mornings-here = Post here each morning
button-week = The week's table
button-compare-game = Compare
button-league-next = Next league
button-daily-result = Ranking
button-share = Share
button-challenge = Play
button-compare = Compare
button-challenge-again = Rematch
button-community = Time zone, posts and pings…
button-settings = Back
button-draft-zones = Another time zone
button-draft-open = Open the sign-up
button-draft-move = Move the start
button-post-ranks = Post here
button-post-day = Post here
button-export = Export CSV
button-call = Call players
button-enter = Join
button-withdraw = Leave
button-begin = Start
button-my-table = My table
button-league = Standings
button-league-game = Play
button-begin-game = Start
button-onward = Next game
button-manage = Manage…
button-review = Review
button-record = Replay
button-step = Step through
button-back = Back
button-next = Next
button-games = My games
button-open-game = Open
button-sit-down = Join
button-watch = Watch
button-next-game = Next game
button-invite = Add me to a server
button-solo = Play against a computer
button-thread = Open mine in a thread
button-take-win = Take the win
button-play-on = Play on
button-hand-over = Give them 10 minutes
button-resume = Resume
button-resume-all = Resume
button-result = Result
button-pause = Pause
button-turn-a-day = Go on at a turn a day
button-decline = Decline
button-withdraw-offer = Withdraw my offer
button-decline-duel = Decline
button-uninvite = Withdraw
button-withdraw-challenge = Withdraw
button-take-down = Take down
button-block = Not from this person again
button-agree-off = Call off

## The lobby

lobby-goal =
    Points are bad: the lowest total wins.
    You score the larger of your hand and your row of table cards.
    Empty either one to go out: 0 if you are lowest, double if not.
welcome =
    Hello! I run a quick card game for 2 to 6 players. Points are bad: the lowest total wins.
    Press Play for a private game against a computer, or type `/easypeasy` to open a table for friends. `/daily` has a new deal each day, and a champion each week.
welcome-manager = Someone with Manage Server can have me post each morning's results here.
lobby-seats = **Players** { $count }/{ $most }
lobby-host = (host)
lobby-awaited = ⏳ awaited
lobby-declined = ✖️ { $count } declined
lobby-needs-more = Wait for someone to join, or add a computer.
lobby-rematch = A rematch: it starts when everyone has answered, or when the host presses Start.
lobby-alone = Once a second person joins: { $terms }
lobby-reserve = Each player also has 3 days in reserve for the game.
lobby-in-thread = { $host } opened a table in { $thread }.
thread-playing = 🃏 { $names } are playing in { $thread }.
thread-no-result = The table of { $names } in { $thread } closed without a result.
called-outside = I have called players in { $channel }, as a ping in a thread would not reach them.
thread-name = { $names } · Easy Peasy
opened-here = Your table is open.
opened-without-thread = Discord lets me open no more threads for a few minutes, so your table is in this channel.
invited = I have invited them to your table.
invitation-declined = You have declined. It counts as no result.
invitation-withdrawn = You have withdrawn it.
invitation-blocked = You will get no more invitations from them. `/preferences` undoes that.
rematch-not-invited = Not invited, as they are taking no invitations: { $mentions }. They can still press Rematch.
opened-in-thread = Your table is open in { $thread }.
channel-taken-no-thread = I cannot open a thread here, so try another channel.
refusal-wrong-channel = In this server, tables open only in { $channels }.
missing-for-thread = To open a thread here I need these permissions: **{ $permissions }**. Ask someone who manages the channel, or choose `thread: False`.
reach-reduced = **You can play here**, but I can write only for 14 minutes after someone's click. After a longer break no reminder comes, and an old board may stay behind.
reach-lacking = To mend that, ask someone who manages the channel to give me **{ $permissions }**.
reach-refused = To mend that, let me in: mention me in a private thread, give me Connect in a voice chat, or else View Channel and Send Messages.
reach-direct-message = To mend that, allow direct messages from me.
reach-guest = To mend that, someone with Manage Server can add me as a member.
reach-guest-casual = Games here are not rated, and only their players can replay them. For all the rest, add me to a server.
reach-unseen = **Only you can see this table**, because this server keeps your own apps' answers private. Someone who manages it can allow Use External Apps, or add me.
missing-for-pictures = The board may be text only, as I lack these permissions here: **{ $permissions }**.
permission-view-channel = View Channel
permission-send-messages = Send Messages
permission-send-messages-in-threads = Send Messages in Threads
permission-create-public-threads = Create Public Threads
permission-attach-files = Attach Files
permission-embed-links = Embed Links

## The table

round-of-rounds = Round { $round }/{ $target }
round-of-points = Round { $round }, until { $target }pt
seat-figures = { $total }pt · hand { $hand }
piles-line = **Left** { $left } · **Right** { $right } · { $arrow }
arrow-up = UP
arrow-down = DOWN
arrow-none = arrow not set
side-left = left
side-right = right
deadline = ends { $time }
board-deck = deck { $deck }
board-host = host: { $name }
board-new-deal = The cards are dealt.
board-moved = The board is moving to the bottom.
board-paused = ⏸️ This board has stopped updating. Any button brings a new one.
status-turn = { $name }'s turn
status-timed-out = { $name } ran out of time, so a computer plays this turn
status-idle = { $name }'s turn, idle for over 10 minutes
stop-title = ⏸️ **Stopped.**
status-unreached = { $name }'s turn. Their clock starts once I have reached them, or they look.
stop-interrupted = I was out of reach for a long time.
stop-quiet = Everyone has gone quiet.
stop-paused = The players agreed to pause.
stop-resume = It goes on when everyone has pressed Resume. A press counts for 3 days.
stop-resume-soon = It goes on when everyone has pressed Resume. A press counts for 10 minutes.
stop-or-close = Unless the game goes on, it closes <t:{ $time }:R> with no result.
stop-or-win = Unless the game goes on, { $name }, who stayed, wins <t:{ $time }:R>.
stop-awaited = Waiting for { $names } to press Resume.
stop-solo = ⏸️ This game has been waiting. Your next move goes on with it.
proposal-pause = ⏸️ { $names } would like to pause. Nobody loses: after a week it closes with no result.
proposal-call-off = 🏳️ { $names } would like to call the game off, without a result.
proposal-turn-a-day = 🕰️ { $names } would like to go on at a turn a day.
proposal-made-pause = ⏸️ The game pauses if the others agree before they move. Until then, clocks run. Nobody loses a paused game: after a week it closes with no result.
proposal-made-call-off = 🏳️ The game is called off if the others agree before they move.
proposal-made-turn-a-day = 🕰️ The game goes on at a turn a day if the others agree.
offer-pause = the offer to pause
offer-call-off = the offer to call off
offer-turn-a-day = the offer of a turn a day
agree-to-pause = Agree to pause
agree-to-call-off = Agree to call off
agree-to-turn-a-day = Agree to a turn a day
game-own-table = Your own table
game-solo = Private game against the computer
game-daily = Daily deal { $day }
game-league = { $name }, game { $number }
game-tournament = { $name }, game { $number }
game-duel = Duel with { $name }
game-challenge = { $name }'s challenge
game-own-challenge = Your challenge
game-with = Game with { $names }
which-game = Which game do you mean? Nothing has been done yet.
which-game-move = Its button makes the move: { $move }
solo-begun = You have a private game under way, so here it is.
status-abandoned = Computers are finishing the game.
status-dragged-out = This round has gone on too long, so computers are playing it out.
table-ended = This table was ended without a result. /easypeasy opens a new one.
table-lapsed = Not everyone came back to this game in time, so it closed without a result. /easypeasy opens a new one.
table-agreed-off = The players agreed to call this game off, so it has no result. /easypeasy opens a new one.
table-called-off = A moderator ended this table, without a result. /easypeasy opens a new one.
table-closed = The host closed this table. /easypeasy opens a new one.
table-expired = This lobby closed because nobody started it. /easypeasy opens a new one.
table-set-aside = This table could not be read and was set aside. /easypeasy opens a new one.
alt-table = The table. Left pile { $left }, right pile { $right }, { $arrow }, { $deck } cards in the deck. Each seat's cards and total points are in the text above.
ping-turn = { $mention }, it is your turn
ping-direct = **Your turn** · { $game }
ping-last-call = **last call**
news-started = { $mentions } The game has started.
news-finished = { $mentions } The game is over. { $why }
news-timed-out = { $mentions } You ran out of time, so a computer has your seat.
news-unseated = { $mentions } A moderator has removed you from this table.
news-alone = { $mentions } Everyone else has gone. You can take the win, or play on. If you do nothing, the win is yours.
news-joined = { $mentions } Someone has joined your table.
news-invited = { $mentions } { $name } invites you to a game of Easy Peasy.
news-rematch = { $mentions } { $name } wants a rematch.
news-reminded = { $mentions } The invitation from { $name } runs out <t:{ $time }:R>.
news-declined = { $mentions } Your invitation to { $invitee } was declined.
news-rematch-declined = { $mentions } Someone has declined your rematch.
news-withdrawn = { $mentions } The invitation from { $sender } was withdrawn.
news-expired = { $mentions } Nobody started this table in time, so it has closed.
ping-role = { $role } { $host } is looking for players.
news-outgrown = { $mentions } That is three wins against this level. Ready for the next?
news-called-off = { $mentions } A moderator has ended this table, without a result.
news-closed = { $mentions } The host has closed this table.
news-agreed-off = { $mentions } Everyone has agreed, so the game is called off, without a result.
news-stopped = { $mentions } Your game has stopped, as everyone has gone quiet. { $why }
news-called-back = { $mentions } { $name } pressed Resume, and would like to go on with your game. { $why }
news-pause = { $mentions } { $name } would like to pause your game. Nobody loses a paused game: after a week it closes with no result.
news-call-off = { $mentions } { $name } would like to call your game off, without a result.
news-turn-a-day = { $mentions } { $name } would like to go on with your stopped game at a turn a day.
news-hurried = { $mentions } The tournament is waiting for your game. { $why }
news-closing = { $mentions } Your stopped game has one day left. { $why }
news-lapsed = { $mentions } Not everyone came back to your game in time, so it has closed without a result.
news-moved = { $mentions } Your game has left its channel, and goes on in your private panel. `/hand` finds it from anywhere.

## Moves, offered and made

move-point-up = { $arrow } Up: play equal or higher
move-point-down = { $arrow } Down: play equal or lower
move-play = { $card } on the { $side }
move-draw = { $arrow } Draw 2
move-swap = { $card } Flip stack
move-swap-known = { $card } Swap for { $value }
move-hide = { $card } Turn down
move-show = { $card } Turn up
move-of-stack = { $move } ({ $stack })
move-end = End turn
label-from-row = { $card } row
label-ends-round = { $card } 🏁
label-bonus = bonus
turn-line = { $name }: { $actions }
did-point = pointed the arrow { $arrow }
did-draw = drew { $count }
did-play = played { $cards } on the { $side }
did-then-play = then played { $cards } on the { $side }
did-play-briefly = played { $cards }
did-reshuffle = reshuffled
did-nothing-fits = nothing fitted
did-hide = turned down { $card }
did-show = turned up { $card }

## The panel

panel-own-total = **You** { $total }pt
panel-turn = { $name } { $actions }
panel-rival = { $total }pt · { $hand } in hand · row
panel-last-card = 🚨 **Could go out:** { $names }
panel-sums = hand **{ $hand }** · row **{ $row }**
panel-phase-point = **You start**: point the arrow
panel-phase-turn = **Your turn**
panel-phase-drawn = **Now play one**
panel-phase-bonus = **Bonus!**
panel-on-left = Left, on { $card }
panel-on-right = Right, on { $card }
panel-stakes = 🏁 Out on { $score }: 0 if lowest, else doubled
panel-pick-card = Play a card: { $first } to { $last }
panel-paused = ⏸️ This panel has stopped updating. Press 🔄 to wake it.
panel-your-turn = **It is your turn** in the next round
since-own = **You** { $actions }
since-drew = **You** drew { $cards }
since-drew-in-vain = **You** drew { $cards }, and nothing fitted
since-forced = Nothing fitted, so I drew { $cards } for you.
since-missed = ⏱️ Your time ran out: a computer { $actions }.
since-stood-in = 🤖 In your seat, a computer { $actions }.
since-next-miss = The next miss costs your seat.
since-next-miss-rated = The next miss costs your seat, and rating.
since-in-round = Round { $round }: { $line }
since-left = 🤖 { $names } left.
since-timed-out = 🤖 { $names } ran out of time, and lost the seat.
since-unseated = 🤖 A moderator unseated { $names }.
since-came-back = { $names } came back.
since-own-came-back = You have your seat back.
since-plays-on = { $names } chose to play on, so whoever has gone can come back.
since-own-plays-on = You chose to play on, so whoever has gone can come back.
since-proposal-withdrawn = { $names } withdrew { $offer }.
since-own-proposal-withdrawn = You withdrew { $offer }.
since-proposal-declined = { $names } turned down { $offer }.
since-own-proposal-declined = You turned down { $offer }.
since-proposal-lapsed = Before everyone had answered, { $offer } lapsed.
since-resumed = ▶️ The game has resumed.
since-slowed = 🕰️ Everyone agreed, so the game goes on at a turn a day.
since-moved = This game has left its channel, and goes on here.
seat-away = Your time ran out, so a computer took your seat.
seat-left = You left, so a computer took your seat.
seat-unseated = A moderator gave your seat to a computer.
seat-come-back = Unless you come back, you rank behind those who play it through.
seat-come-back-rated = Unless you come back, you rank behind those who play it through, which can cost you rating.
seat-stayer-chooses = Only { $name } is left, and may take the win. You can come back if they choose to play on.
seat-sits-out = Whoever is not there at the end gets 0 points, and sits out of the tournament until they press Join.
panel-lobby = **You have a seat** ({ $count } so far). Your cards appear here when the host starts the game.
panel-lobby-host = **You are the host** ({ $count } seated). Press Start when everyone is here.
panel-rematch = **You have a seat** ({ $count } so far). Your cards appear here when everyone is in.
panel-reserve = 🕰️ Reserve **{ $days } d { $hours } h**, spent after a turn's 24 h
left-lobby = You have left the table.
unseated = { $name } has been unseated.
more-title = **More**
more-proposals = Pause and Call off need everyone's agreement, and cost nobody a loss. A paused game closes after a week, with no result.
legend-brief = ✋ hand · green buttons earn a bonus
legend-cards = A card on a back, or in brackets, lies face down. 🏁 ends the round. A green button earns a bonus: another card on the same pile, or a flip that ends your turn.
log-title = **Round { $round }**
log-earlier = Earlier lines not shown: { $count }
tables-elsewhere = You have no seat in this channel, but you have games elsewhere.
rematch-elsewhere = A rematch opens in the game's own channel. Press Rematch there.
games-none = You have no game. `/easypeasy` opens a table.
games-waiting = ### Waiting for you ({ $count })
games-own = ### Waiting for others
games-lobbies = ### Open lobbies
games-running = ### Games to watch
games-unplayed = Not begun
games-unplayed-go = Play
games-played = You have played
games-played-go = Open
games-joined = You are in, and it has yet to open
games-joined-go = Standings
games-left-out = You sit out until you join
games-left-out-go = Join
games-offer = answer { $offer }
games-invited = { $host } invites you
games-rematch = { $host } wants a rematch
games-seats = Lobby { $count }/{ $most }
games-score = { $name } { $total }pt
games-stopped = ⏸️ stopped
games-away = 🤖 a computer has your seat
posted = It is posted below.
done = Done.
confirm-leave = Leave the game? A computer plays your cards. You rank behind those who play it through, unless you are back before it has made a third of your moves. If only one person is left, they may take the win, and you can come back only if they play on.
confirm-leave-yes = Leave
confirm-sits-out = Unless you are back by its end, you get 0 points for this game, and sit out of the tournament until you press Join.
confirm-leave-last = Leave the game? Nobody else is playing, so computers finish it at once. It counts, and you cannot come back.
confirm-leave-last-yes = Leave
confirm-give-up-deal = Give up these deals? You get no score and **no second go**. A daily streak ends, and in a challenge or a league you rank last.
confirm-give-up-deal-yes = Give up
confirm-leave-the-win = Everyone else has gone, so you can take the win. If you leave too, you give it up, and count as having left.
confirm-leave-the-win-yes = Leave
confirm-take-win = **Everyone else has gone.** Take the win now, or play on at the same pace, which lets them come back. If your time runs out first, the win is yours.
confirm-take-early-win = **Everyone else has gone.** Take the win now, or play on at the same pace, which lets them come back. Your rating rises only once a round is complete.
confirm-take-empty-win = **Everyone else has gone.** Take the win now, or play on at the same pace, which lets them come back. Until you have made a move, a win earns you nothing.
confirm-close-lobby = Close this lobby for everyone?
confirm-close-lobby-yes = End the table
confirm-end = End this game for all its players, without a result?
confirm-end-yes = End the table
confirm-resign = End the whole game? It counts as a loss. To end only your turn, press End turn on your panel.
confirm-resign-yes = End the table
conceded = You have ended the game, and it counts as your loss.
confirm-unseat-from-lobby = Remove { $name }? They cannot join this table again.
confirm-unseat-from-lobby-yes = Unseat
confirm-unseat = Give the seat of { $name } to a computer for good? They rank behind all who stay.
confirm-unseat-yes = Unseat
confirm-unseat-last = Unseat { $name }? Nobody else is playing, so computers finish the game at once, and it counts.
confirm-unseat-last-yes = Unseat
confirm-costs-rating = This game is rated, so it counts as their loss, and their rating falls.
confirm-make-way = Nobody is playing the game here, and I cannot open a thread. Move it to its players' private panels, where it goes on, and open your table?
confirm-make-way-yes = Move it and open mine
confirm-agree-off = Call this game off? It ends without a result once everyone who is still in it agrees.
confirm-agree-off-yes = Call off
confirm-remove-from-tournament = Remove { $name } from the tournament for good? If they are in a game, a computer takes it over. Once they have made a move there, that counts as their loss.
confirm-remove-from-tournament-yes = Remove
confirm-remove-from-league = Remove { $name } from the league for good? They leave the standings, and the open game does not count for them.
confirm-remove-from-league-yes = Remove
confirm-close = Close that game? It ends now, and counts by the rounds that are complete. If none is, it has no result.
confirm-close-yes = Close the game
confirm-take-down = Take this challenge down? It ends now for everyone, without a result.
confirm-take-down-yes = Take down
confirm-call-off-tournament = Call off the whole tournament? Its players are told. Games under way go on, for no points.
confirm-call-off-tournament-yes = Call off the tournament
confirm-call-off-league = Call off the whole league? Its players are told. The open game ends now, for no points.
confirm-call-off-league-yes = Call off the league
confirm-forget = Delete your id, name, ratings and statistics from this bot, in every server? You leave any table that you sit at. Other players keep their games, with you as a former player. This cannot be undone.
    Thread names and messages that are already in Discord, such as results, keep your name. You get no second go at deals that you have begun, and no way back into a tournament that removed you.
confirm-forget-yes = Forget me
forgotten = Done. The bot no longer holds your id, name or statistics.
forgotten-in-part = The bot's database is damaged. All that could be reached is deleted, but some of your data may remain. Tell whoever hosts the bot.
cancelled = Nothing was changed.

## Hints and reviews

hint = 💡 **{ $move }** · { $reason }
why-only-move = It is your only move.
why-goes-out = It ends the round now, before the others can shed more.
why-takes-double = It will probably be doubled, but playing on looks worse for your chance to win.
why-avoids-double = Going out now would probably be doubled.
why-plays-on = You could go out, but would gain too little by it now.
why-starts-chain = It earns a bonus, in which { $card } can follow.
why-earns-flip = It earns a bonus, with which you can turn up a face-down card.
why-turns-up = It turns up a face-down card, which you cannot play until then.
why-sets-up-match = With the arrow that way, { $card } fits on its own colour for a bonus.
why-more-fit = More of your cards fit this way: { $figure }.
why-lowers-hand = Only the larger of hand and row counts, and this takes { $figure } off your hand.
why-lowers-row = Only the larger of hand and row counts, and this takes { $figure } off your row.
why-blocks-row = It leaves nothing for the next player's row. After “{ $other }” their { $card } would fit.
why-denies-bonus = After “{ $other }” the next player's { $card } would earn a bonus.
why-narrows = It leaves the next player less room than “{ $other }”: { $figure } of the 10 values fit.
why-keeps-pair = It keeps { $card } together with its colour, for a chain later.
why-keeps-low = It sheds the higher card, and keeps { $card }, which costs less.
why-holds-back = It keeps { $card } for a better moment.
why-longer-chain = It lets you play { $figure } cards in this turn, and “{ $other }” only { $against }.
why-fits-higher = This way you can play { $card }, which is higher than any card that fits the other way.
why-fits-this-way = Only this way can you open with { $card } on the { $figure }.
why-spares-draw = It gets rid of { $card }, where a draw would add to your hand.
why-keeps-face-up = It keeps { $card } face up, where you can play it.
why-one-more = It uses the bonus to get rid of one more card.
why-uncovers = It uncovers a face-down card, so a later flip can turn that up without hiding another.
why-nears-out = It brings you closer to going out, with { $figure } to go.
why-keeps-easier = It keeps { $card }, which is easier to play while the arrow points this way.
why-leaves-colour = It leaves { $card } showing, and you hold that colour for a bonus later.
why-fewer-bonuses = Fewer unseen cards would then fit on their own colour: { $figure } instead of { $against }.
why-covers-theirs = It leaves no pile in the colour of { $card }, which a rival has face up.
why-leaves-room = It leaves a pile on which your { $card } fits.
why-ready-for-turn = If the arrow is turned, it leaves a pile on which your { $card } fits.
why-scarcer-colours = Fewer unseen cards then have the piles' colours: { $figure } instead of { $against }.
why-covers-open = It covers { $card }, the pile on which more cards fit.
why-reveals = It turns up a card that you do not know yet. The other stack hides { $card }.
why-hides-lower = It hides the lower card, and keeps { $card } where you can play it.
why-close = { $fact } But “{ $other }” is about as good.
why-equal = This and “{ $other }” are about equal.
why-on-balance = No single fact decides, but on balance it is better than “{ $other }”.
review-title = **Your costliest moves**
review-chart = The chart adds up what each of your choices cost, round by round.
alt-losses = A chart of the points that you had given away after each of your choices, with the costly ones numbered.
review-given-away = ### 🎯 You gave away { $points }pt
review-finest = ✨ **Your best move** ({ $when }): { $move }. { $reason }
review-when = round { $round }, turn { $turn }
review-cost = **{ $number }** · { $when }: { $cost }
review-points-lost = { $points }pt lost
review-you-played = You chose: { $move }
review-try = 👉 Can you find a better move? Press it.
review-right = ✅ { $move }: yes!
review-better = ↗️ { $move } is better, but not the best.
review-wrong = ❌ { $move } is no better.
review-best = Best: **{ $move }**. { $reason }
    Your move in the game: { $cost }.
review-nothing = None stands out: at worst you made small slips.
review-footer = A choice costs the points that it adds to your expected total, judged from what you could know then. At a table, the move of a hint costs nothing.
given-away = gave away { $points }
given-away-own = 🎯 You gave away { $points }pt.
sharpest = 🎯 Sharpest: { $names }, who gave away { $points }pt.
sharpest-of-week = 🎯 Sharpest: { $names }, who gave away { $points }pt a day on their five sharpest.
attempt-parts = { $total } points. The coach averages { $average }; you gave away { $given }, and { $luck }.
luck-bad = luck cost you { $points }
luck-good = luck saved you { $points }
luck-even = luck made no difference

## Scores

verdict-zeroed = Their { $score } was the lowest. { $rival } had { $rivalScore }.
verdict-tied = They had { $score }, but { $rival } had { $rivalScore } too.
verdict-beaten = They had { $score }, but { $rival } had only { $rivalScore }.
sheet-seat = **{ $name }** +{ $score } → **{ $total }**
sheet-zeroed = ### 🏁 { $name } went out: { $score } points
sheet-doubled = ### 🏁 { $name } went out: doubled to { $score }
sheet-hand = Hand { $cards } = { $sum }
sheet-row = Row { $cards } = { $sum }
sheet-footer = Round { $round } · the larger of hand and row
winners = 🏆 { $names } { $count ->
        [one] wins!
       *[other] share the win!
    }
standing-line = { $place } { $name } { $total }pt
winners-none = Nobody played it through, so nobody wins.
standing-rating = rating { $change }
standing-last-round = last round { $score }pt
ending-forfeit = Won by forfeit: everyone else had gone.
ending-conceded = A player ended the game early, and so lost.
ending-by-computers = Computers finished this game.
ending-closed = A moderator closed this game. It counts by the rounds that were complete.
mark-carried = 🤖 a computer made over a third of their moves
mark-gone = did not stay to the end
mark-unseated = removed by a moderator
mark-kept-waiting = kept the game waiting
mark-conceded = ended the game
mark-unseated-a-rival = unseated a rival, so ranks behind them
standings-tie-break = Equal totals are settled by the lower score in the last round.
standings-marks = Those who played it through rank first, whatever the scores.
standings-no-move = Whoever made no move has played no game: they gain nothing, and nobody gains from them.
standings-hints = 💡 Used hints: { $names }
standings-tournament = The tournament's standings are in its channel.
standings-rated = This game is rated. See /leaderboard.
standings-rated-early = This game is rated, but people stopped before a round was complete, so no rating rises.
standings-unrated = A casual game, so not rated.
standings-casual = Not rated: only games in a server that has added the bot are.
alt-totals = A chart of each seat's total after each round.

## Looking back

replay-none-here = No game has finished in this channel yet.
replay-games-of = Games of **{ $name }**
replay-no-games-of = **{ $name }** has no finished games here.
replay-turn = turn { $turn }
alt-replay = The table at this point. Its cards are also in the text.
replay-recent = Recent games
replay-place = place { $place } of { $players }
replay-points = { $points }pt
replay-no-score = no score
replay-of = Replay { $name }
kind-daily = Daily deal
kind-challenge = Challenge
kind-league = League game
games-hidden = Games left out, as you cannot see where they were played: { $count }
file-refused = ⚠️ Discord refused the file. I may lack Attach Files here, or this server's uploads may be blocked. Try another channel.
replay-seat = { $name } { $total }pt
replay-seat-on-turn = { $name } { $total }pt · to move
stats-title = ### { $name }
stats-rating = Rating **{ $rating }**
stats-rated-games = { $games } rated { $games ->
        [one] game
       *[other] games
    }
stats-provisional = Not ranked yet, with { $full } of the { $needed } full games that it takes. A game is full for whoever stays to its end, once they and a rival have both played a round.
stats-rank = rank { $rank }
stats-weeks-won = weeks won: { $count }
stats-leagues-won = leagues won: { $count }
stats-months-won = months won: { $count }
stats-tournaments-won = tournaments won: { $count }
stats-mean = { $total }pt a game
stats-streak = 🔥 Daily streak: { $days }
stats-against-you = Against you: ahead { $ahead }, behind { $behind }
stats-challenges = Challenges with you: ahead { $ahead }, behind { $behind }
stats-none = No finished games here yet. `/daily` has one to play at once, and `/easypeasy` opens a table.
stats-against-people = With people
stats-against-easy = Against the easy computer
stats-against-normal = Against the normal computer
stats-against-hard = Against the hard computer
stats-record = **{ $against }**: won { $wins } of { $games } { $games ->
        [one] game
       *[other] games
    }
stats-details = { $average }pt a round · zeroed { $zeroed } · doubled { $doubled } · longest chain { $chain }
progress-title = **Your progress** · { $games } { $games ->
        [one] game
       *[other] games
    }
progress-figures = 🎯 Points given away: latest **{ $latest }**, average { $mean }
progress-recent = In your last { $games }: { $mean }
progress-slip = Lately you lose most on **{ $slip }**: { $points }pt a game.
progress-practise = Try one again
slip-going_out = going out too early
slip-staying_in = not going out
slip-drawing = drawing
slip-flipping = flipping
slip-arrow = the arrow
slip-cards = choosing a card
progress-key = These are the points that your choices added to your total, against the best play and with luck left out. Lower is better. The oldest game comes first.
progress-pending = ⏳ Older games that I have yet to go over: { $games }. Look again in a moment.
alt-progress = A chart of the points that you gave away in each of your { $count } games.
alt-rating = A chart of the rating after each of the latest rated games ({ $count }).
leaderboard-title = ### Leaderboard
leaderboard-line = { $place } **{ $name }** { $rating } · { $games } { $games ->
        [one] game
       *[other] games
    }
leaderboard-provisional-title = **Not ranked yet**
leaderboard-provisional = { $line } · full { $full }/{ $needed }
leaderboard-empty = No rated games yet.
leaderboard-footer = Ratings, and how many rated games each has played.
leaderboard-full-games = A place takes { $games } full games. A game is full once you and a rival have both played a round, and you stay to its end.
season-title = ### Season { $month }
season-footer = Out of 1,000: the share of rivals beaten in this month's rated games, drawn towards 500 while there are few.
season-champions = ### 🏆 Champions of { $month }
exported = One line for each person in each game. `kind` is rated, casual, solo, daily, challenge or league, and `place_reason` says why a place does not follow the points.
exported-in-part = The latest { $rows } results. Choose a month for earlier ones.
export-managers-only = Only members with Manage Server can export results.

## The daily deal

daily-title = ### Daily deal { $day }
daily-review-opens = Its Review and Replay open <t:{ $time }:R>, once nobody can play this deal any more. `/daily` has them then.
daily-score = { $total }pt, par { $par } ({ $over })
daily-place = { $place } **{ $name }** { $total }pt ({ $over })
daily-footer = Finished here: { $players }. Par, { $par }, is what the computer's best play scores on these cards. Lower is better.
daily-streak = 🔥 { $days } days in a row
daily-streaks = 🔥 Days in a row: { $streaks }
daily-shared = 🃏 **{ $name }**, daily deal { $day }
daily-today = Today's deal is ready.
daily-bygone = That deal is no longer today's, so I have begun nothing.
daily-once = That was your one go at this deal. The next comes <t:{ $time }:R>.
daily-nobody = Nobody finished it.
daily-stands = You are **#{ $place } of { $players }** in the day, and **#{ $week_place } of { $week_players }** in the week.
daily-stood = That put you **#{ $place } of { $players }** in the day, and **#{ $week_place } of { $week_players }** in the week.
daily-remind = Remind me of my streak
daily-remind-no-more = Stop these reminders
daily-reminder = 🔥 Your daily streak stands at { $days }, and today's deal ends <t:{ $time }:R>. Playing here keeps it. To count in a server's week too, use `/daily` there.
attempt-unfinished = You did not play this deal to its end in time, so it has no score.
attempt-given-up = You gave up these deals, so you have no score.
attempt-called-off = This game was called off, so it has no result.
attempt-void = I was restored from a backup, and people may have seen these cards, so this game is void. It breaks no streak.
daily-left-over = Yesterday's deal is unfinished. It still counts, for your streak too, if you finish it by <t:{ $time }:f>.
daily-resume = Finish yesterday's
daily-replay = Replay { $day }
week-title = ### Week of { $monday }
week-champion = 🏆 { $names } { $count ->
        [one] is the champion
       *[other] share the title
    }!
week-empty = Nobody has played a daily deal here in this week.
week-footer = A day gives up to 100 points, for the share of the field that you beat, so higher is better. The field is par and this week's players: { $players }. Your best { $counted } days count, and the rest are in brackets. Ties go to whoever gave away least.
week-footer-brief = Higher is better: each day gives up to 100, and the best { $counted } count. Players: { $players }.

## Challenges

attempt-deadline = { $name } · finish by <t:{ $time }:f>
attempt-goal = { $name } · par { $par }pt · finish by <t:{ $time }:f>
attempt-sealed = The others' scores, and your Replay and Review, open once nobody can play these deals any more.
attempt-placed = { $mark } These deals have closed, and you are **number { $place } of { $count }**.
attempt-place = { $mark } Place { $place } of { $count }
attempt-no-score = This attempt was not played through in time, so it has no score.
challenge-duel = { $host } vs { $rival }
challenge-open = { $host }'s challenge
challenge-how-duel = A duel: you both play the same deals against computers, each in your own time. The lower score wins.
challenge-how-open = Anyone here can play the same deals against computers, in their own time. The lowest score wins.
challenge-until = ⏱️ Until <t:{ $time }:f> (<t:{ $time }:R>)
challenge-played = ✅ Played: { $names }
challenge-playing = ▶️ Playing: { $names }
challenge-terms = One go, no hints. Scores stay hidden until the end.
challenge-by-clicks = Here I can update this, and post the result, only when someone presses a button.
challenge-posted = Your challenge is open.
challenge-begun = The rematch has already begun.
challenge-no-ping = Your challenge is open. I did not notify them, as you have already called them within the hour.
challenge-one-duel = You two have a duel open already, so here it is.
challenge-reminder = **{ $name }** closes <t:{ $time }:R>, and you have yet to finish it.
challenge-declined = { $name } declined, so there is no result.
challenge-withdrawn = It was withdrawn, so there is no result.
challenge-taken-down = A moderator took it down, so there is no result.
challenge-void = I was restored from a backup, and people may have seen these cards, so this challenge is void. `/challenge` deals new ones.
challenge-unseen = This server hides my messages from everyone but you, so others will not see your challenge. Try a group DM.
challenge-unfinished = ➖ **{ $name }** did not finish
challenge-one-played = Only one person played, so there is no winner.
challenge-nobody-finished = Nobody finished, so there is no winner.
compare-waits-duel = Scores stay hidden until both have played, or until <t:{ $time }:f>.
compare-waits-open = Scores stay hidden until the challenge closes, <t:{ $time }:f>.
compare-par = ⛳ **Par** { $total }pt
compare-parts = { $total }pt: average { $average } · gave away { $given } · luck { $luck }
compare-costliest = ❌ { $move } ({ $when }) cost { $points }pt.
compare-best = The coach prefers **{ $move }**. { $reason }
compare-with = Compare with…
compare-footer = A score is the coach's average, plus the points given away, plus luck. Lower is better, so minus is good luck.

## Tournaments

tournament-name = Tournament
tournament-games = Games: { $games }
tournament-thread = { $name } · game { $game }, table { $table }
tournament-opened = The sign-up is open.
tournament-starts = It starts <t:{ $time }:F> (<t:{ $time }:R>).
tournament-waits = It starts when a moderator presses Start.
draft-typed = Start: “{ $starts }”
draft-zone = This server has no time zone yet. In which one did you mean that?
draft-city = Pick the nearest city, since their summer times may differ.
draft-west = Elsewhere, behind UTC: your time now
draft-east = Elsewhere, UTC or ahead: your time now
draft-hour = At what hour, in `{ $zone }` time?
draft-confirm = Is this the start that you mean? Nothing is posted until you confirm.
draft-which-open = Which start do you mean? Pressing one opens the sign-up.
draft-which-move = Which start do you mean? Pressing one moves it, and tells the entrants.
draft-reading = <t:{ $time }:F> (<t:{ $time }:R>): that is { $clock } in `{ $zone }`
draft-saves-zone = `{ $zone }` also becomes this server's time zone, in which days and months turn.
draft-borrows-zone = `{ $zone }` holds for this tournament only. Someone with Manage Server can set it for good in `/settings timezone:`.
tournament-game = **Game { $game } of { $games }**
tournament-break = **Game { $game }** starts <t:{ $time }:R>.
tournament-short = The next game needs two people. Press Join, or it all ends <t:{ $time }:R>.
tournament-resume = A moderator can press Resume. If it stays stopped, it is called off <t:{ $time }:R>.
tournament-resumed = The tournament goes on. A table that has not resumed in 10 minutes closes without a result.
tournament-finished = 🏆 Final standings
tournament-cancelled = It was cancelled.
tournament-how = You will be pinged to a table of up to five. After each game you are seated anew, by standing.
tournament-which = Which one do you mean? The oldest is first.
tournament-moved = { $name } now starts <t:{ $time }:F> (<t:{ $time }:R>).
tournament-missed-few = { $mention } { $name } did not start, as it needs two people. Press Start once they have joined, or set a new time with `/tournament-edit`.
tournament-missed-away = { $mention } { $name } did not start, as I was away. Press Start, or set a new time with `/tournament-edit`.
tournament-points = 12 points for first, 0 for last, the rest evenly between. Ties go by wins, then by lower card totals.
tournament-asleep = 💤 sits out until they press Join.
tournament-left-out = { $mentions } You were away at the end of your game, so you sit out of { $name } until you press Join.
tournament-you-sit-out = 💤 You were away at the end of your last game, so you sit out until you press Join.
tie-wins = { $count } won
tie-mean = mean total { $total }pt
tournament-podium = ## 🏆 { $name }
tournament-no-winner = Nobody scored, so there is no winner.
tournament-called-off = { $name } has been cancelled. { $mentions }
tournament-no-table = You have no game under way in this tournament.
tournament-your-table = Your table is { $place }.
refusal-tournament-text-channel = A tournament or a league needs an ordinary text channel, in a server that has added me.
refusal-tournament-lacks = For that I need these permissions here: **{ $permissions }**.
trouble-no-permission = I may not open or write in threads here.
trouble-too-many-threads = This server has as many threads as Discord allows.
trouble-no-thread = Discord refused a thread.
trouble-in-panels = Games without a thread are played in private panels, behind My table.
trouble-deleted = A table's thread was deleted or locked.
entered-sign-up = You are in. You will be pinged at the start.
entered-running = You will be seated in the next game.
entered-game = You are in.
withdrawn-sign-up = You are off the list.
withdrawn-running = You sit out from the next game on, and keep your points. Join brings you back.
manage-remove = Remove a player…
manage-close = Close a slow game…
manage-table = Table { $number }
manage-edit = `/tournament-edit` changes its name, or its start.
league-name = League
league-days = In your own time, { $days ->
        [one] a day
       *[other] { $days } days
    } a game
league-ends = The league ends <t:{ $time }:F>.
league-lasts = It ends { $days ->
        [one] a day
       *[other] { $days } days
    } after it starts.
league-how = Everyone plays each game's deals in private against computers, whenever they like. You get a ping when a game opens, and one reminder.
league-points = A game gives up to 100 points, for the share of the field and par that you beat, so higher is better. A missed game gives 0. Ties go to whoever gave away least.
league-counted = Your best { $count ->
        [one] game counts
       *[other] { $count } games count
    }, and the rest are in brackets.
league-repeats = repeats
league-game = Game { $game }
league-earlier = Earlier games…
league-winner = Game { $game } went to { $names }, with the lowest total, { $total }pt.
league-no-finisher = Nobody finished game { $game }.
league-leaders = In the lead, where higher is better:
league-too-late = You are not in this league, and it is too late to join, as its last game has begun.
league-from-game = You are in from game { $game }, which opens by <t:{ $time }:f>.
league-from-next = The last game has begun, so you are in from the next league, which opens by <t:{ $time }:f>.
league-join-game = You are not in this game. Join puts you in from game { $game }, which opens by <t:{ $time }:f>.
league-join-next = It is too late for this league. Join puts you in the next, which opens by <t:{ $time }:f>.
league-start-repeating = Repeat this league
league-stop-repeating = Stop repeating
league-will-repeat = The next league starts when this one ends, with those who played in it.
league-will-end = No league follows this one by itself.
league-no-repeat = Fewer than two are left who played, so the league does not repeat by itself.
league-next-opened = The next sign-up is open. Whoever played in the last league is in it already.
league-open = Open until <t:{ $time }:f> (<t:{ $time }:R>). Played: { $done }/{ $players }
league-opened = **{ $name }**: game { $game } of { $games } is open until <t:{ $time }:f>.
league-reminder = **{ $name }**: game { $game } of { $games } closes <t:{ $time }:R>, and you have yet to finish it.
league-go-on = Close this game
league-away = I was away for most of these games: { $games }. For each, everyone drops one more.
league-void = I was restored from a backup, and people may have seen the cards, so these games are void: { $games }.
league-over = The league is over, and Standings has its final places.
league-line = { $name } { $total }pt → scores **{ $points }**
league-missed = Without a score: { $count }
league-no-result = That game has no result.
league-game-closed = Game { $game } has closed, so I have begun nothing.

## Why nothing happened

refusal-no-table = There is no such table here. /easypeasy opens one.
refusal-out-of-sight = I cannot show you that table from here. Its own channel has it, unless its data has been deleted.
refusal-channel-taken = This channel has a table already.
refusal-closed = This table is closed.
refusal-not-started = The game has not started yet.
refusal-already-started = The game has already started.
refusal-not-finished = That game has not been played to its end.
refusal-no-moves = You made no move in that game, so there is nothing to review.
refusal-table-full = The table is full: { $most } players at most.
refusal-too-few-players = A game needs two players. Wait for someone to join, or add a computer.
refusal-no-computer = There is no computer to remove.
refusal-not-seated = You have no seat at this table.
refusal-target-not-seated = That person has no seat at this table.
refusal-already-left = You have already left this game.
refusal-unseated = A moderator unseated you, so you cannot take the seat back.
refusal-barred = A moderator removed you from this table, so you cannot join it again.
refusal-host-only = Only the table's host, { $host }, can do that.
refusal-host-ends = Only the table's host, { $host }, or a moderator can end it.
refusal-host-starts = Only the table's host, { $host }, can start. If nothing happens here meanwhile, you can start in their place <t:{ $time }:R>.
refusal-moderator-only = Only a moderator can do that (Manage Messages or Manage Server).
refusal-not-your-turn = It is not your turn.
refusal-stale = The game had moved on, so that click did nothing. This is how it stands now.
refusal-computer-plays = A computer is playing your cards.
refusal-hints-off = Hints are off at this table.
refusal-hints-rated = A rated game has no hints.
refusal-hints-banned = This server has turned hints off. Someone with Manage Server can change that in /settings.
refusal-not-alone = The win is not yours to take now: that needs you to have stayed, and everyone else to have gone.
refusal-not-idle = Nobody is keeping that game waiting now, so nothing was changed.
refusal-stopped = This game has stopped. It goes on when everyone has pressed Resume.
refusal-out-of-reach = I cannot reach this game's server just now, so the game waits. No clock runs meanwhile.
refusal-stayer-chooses = Only one person stayed, and the win is theirs to take. You can come back if they choose to play on.
refusal-back-after-stop = The game has stopped. You can take your seat back once those who stayed have resumed it.
refusal-not-stopped = It is not waiting to be resumed.
refusal-no-proposal = You cannot propose that now, or you have already agreed to it.
refusal-proposal-over = That offer no longer stands.
refusal-deal-played = You had your one go at these deals before your data was deleted.
refusal-deal-void = I was restored from a backup, and people may have seen these cards, so this day's deal is void. It breaks no streak, and a new deal comes at midnight.
refusal-already-seated = They have a seat at your table already.
refusal-already-invited = They are invited to your table already.
refusal-no-room-to-invite = I cannot invite them: every seat is taken or kept, or a moderator removed them from this table.
refusal-invitation-over = That invitation is no longer open.
refusal-not-your-invitation = That invitation is for someone else.
refusal-not-the-sender = Only whoever sent that invitation can withdraw it.
refusal-tournament-stopped = The tournament has stopped. Press Resume first.
refusal-changed = The table changed just then, so nothing was done. Try again.
refusal-too-many-tables = You already sit at { $most } tables. Finish or leave one first; /games lists them.
refusal-server-full = This server already has { $most } open tables. Try again when one has finished.
refusal-too-often = That is a lot of requests at once. Try again in a minute.
refusal-day-not-over = Others can still play that deal. It opens <t:{ $time }:R>.
refusal-sealed = Others can still play those deals. Replays and reviews open when the game closes.
refusal-shared = You have shared that result here already.
refusal-no-invitee = You can invite only another person of this server who can see this channel.
refusal-no-member = That game is in a server of which you are no longer a member.
refusal-not-invitable = They are taking no invitations, so I have posted nothing.
refusal-called-lately = Players were called a moment ago. They can be called again <t:{ $time }:R>.
refusal-nowhere-to-call = A ping in a thread would not reach the role, and I cannot post in a text channel above this one.
refusal-called-already = A table calls players once, and a person { $most } times a day.
refusal-no-tournament = I cannot show you that from here. Its own server has it, unless its data has been deleted.
refusal-tournament-over = It is over. This is how it ended.
refusal-tournament-full = This competition is full: { $most } people at most.
refusal-too-many-tournaments = This server already has { $most } tournaments or leagues open.
refusal-too-few-entrants = It needs two people.
refusal-not-entered = That person has not joined.
refusal-not-joined = You have not joined.
refusal-removed = A moderator removed you from this competition.
refusal-own-game = Other people are playing this game with you, so only a moderator who is not in it can do that. You can /leave it.
refusal-last-game = It is too late to join, as the last game has begun.
refusal-unreadable-time = I cannot read that as one day and time. Try `20:00`, `fri 8pm`, `Jan 10 8pm` or `in 30 min`. Times are read in `{ $zone }`.
refusal-time-out-of-range = No such day or time comes within the next { $days } days, which is as far ahead as a tournament can start. Times are read in `{ $zone }`.
refusal-time-passed = That time has passed, so nothing was done. Type the command again with a later one.
refusal-draft-lapsed = That question has lapsed, so this did nothing. Unless you had already confirmed it, type the command again.
refusal-time-is-fixed = It has begun, so only its name can be changed.
refusal-no-tournament-here = No tournament or league is open in this channel.
refusal-nothing-to-change = Give a new `name`, a new time in `starts`, or both.
refusal-not-in-this-game = You are not in this game.
refusal-still-playing = Not everyone has played this game, so it stays open until its time.
refusal-no-next-league = No league has followed this one yet. A moderator opens one by pressing Next league.
refusal-no-open-game = That game of the league is not open.
refusal-no-challenge = I cannot show you that challenge from here. Its own channel has it, unless its data has been deleted.
refusal-nobody-to-challenge = Nobody else is here. Use `/challenge` in a server or a chat with friends, or play `/daily`.
refusal-no-rival = A duel needs another person.
refusal-not-your-duel = This duel is between two other people. `/challenge` starts your own.
refusal-challenge-full = This challenge is full: { $most } people at most.
refusal-challenge-over = That challenge is over.
refusal-challenge-seen = You have seen its cards, so you can only finish it or give it up.
refusal-challenge-begun = Someone has begun it, so it can no longer be withdrawn.
refusal-not-your-challenge = Only whoever made this challenge can withdraw it, or a moderator who is not in it.
refusal-too-many-own-challenges = You already have { $most } challenges open. Wait for one to end.
refusal-too-many-challenges = This server already has { $most } challenges open.
illegal-round-over = The round is over.
illegal-point-first = Point the arrow first: up or down.
illegal-already-pointed = The arrow is already set. Only a draw turns it over.
illegal-not-held = { $card } is neither in your hand nor face up in your row.
illegal-too-low = { $card } is too low: the arrow is UP and the { $side } pile shows { $value }.
illegal-too-high = { $card } is too high: the arrow is DOWN and the { $side } pile shows { $value }.
illegal-other-pile = A bonus card must go on the same pile, the { $side } one.
illegal-already-drawn = You have drawn already. Now you must play a card.
illegal-draw-in-bonus = You cannot draw in a bonus. Play again, flip a stack or end your turn.
illegal-no-bonus = You can flip or end your turn only in a bonus, after matching a pile's colour.
illegal-empty-stack = That stack is empty.
unclear-unreadable = I cannot read that as a move. Try `red 7 left`, `R7>L`, `draw`, `flip 1` or `end`.
unclear-ambiguous = That can be read in more than one way, so I made no move. Press the one that you mean.
unclear-unsure = I cannot read that as one whole move, so I made none. Did you mean one of these?
unclear-fits-nowhere = That fits neither pile: the arrow is { $arrow }, the left pile shows { $left } and the right { $right }.
unclear-no-such-card = You have no such card in your hand or face up in your row.
unclear-not-in-row = No stack of your row can be flipped in that way.
error-not-saved = The bot could not save that, so nothing changed. Try again; if it goes on, tell whoever hosts the bot.
error-damaged = The bot's database is damaged, so that did not work. Tell whoever hosts the bot.
error-table-damaged = The bot's database is damaged where this table is stored, so it has been set aside. /easypeasy opens a new one. Tell whoever hosts the bot.
error-table-unreadable = This table cannot be read. /easypeasy sets it aside and opens a new one. Give whoever hosts the bot this id: `{ $id }`
error-no-thread = Discord would not let me open a thread here. Try again, or choose `thread: False`.
error-automod = This server's AutoMod blocked my message, perhaps for a name in it. Someone who manages the server can see why in its AutoMod alerts.
error-unknown-control = I do not know that button, so nothing changed. /hand shows where you stand.
error-unexpected = Sorry, something went wrong on my side. If it happens again, give whoever hosts the bot this id: `{ $id }`

## Words that /play understands, separated by spaces. Those of every language work for everyone.
## bot/table_ui/typing/typed_phrases.py combines them. typed-numbers is 1 to 10, in order. typed-object
## follows the thing that is moved, and typed-do follows a verb. A word that is also in typed-unsure
## is too common in chat to make a move, and only brings the nearest moves to the front.

typed-red = red r heart hearts
typed-yellow = yellow y star stars
typed-green = green g clover
typed-blue = blue b drop
typed-purple = purple p square
typed-orange = orange o diamond
typed-left = left l
typed-right = right r
typed-up = up higher
typed-down = down lower
typed-play = play put place
typed-draw = draw take
typed-flip = flip swap
typed-show = show reveal
typed-hide = hide
typed-end = end pass done stop
typed-point = point
typed-stack = stack
typed-row = row
typed-hand = hand
typed-deck = deck
typed-arrow = arrow
typed-the = the my
typed-of = of
typed-object = it
typed-to = on onto to
typed-from = from
typed-do = now
typed-unsure = one done stop take show swap drop hearts stars higher lower it now do
typed-turn = turn
typed-over = over
typed-card = card
typed-cards = cards
typed-pile = pile stack
typed-numbers = one two three four five six seven eight nine ten

## The rules

rules-setup-title = The idea
rules-setup =
    Points are bad, and the lowest total wins.
    - You have a **hand** of four cards that only you see, and a **row** of two stacks on the table. Each stack is a face-up card on a face-down one, which nobody knows, not even you.
    - In the middle are two **piles**, the deck, and an **arrow** that the starter points up or down.
    - Cards run from 1 to 10, in four to six colours: ❤️ ⭐ 🍀 💧 🟪 🔶
rules-setup-alt = The deck, two piles and the arrow. Below them, a hand of four and a row of two stacks.
rules-turn-title = Your turn
rules-turn =
    Do one of these:
    - **Play** a card from your hand, or a face-up one from your row, on either pile. With ⬆️ it must be equal to the top card or higher; with ⬇️, equal or lower.
    - **Draw** two cards, which turns the arrow over, and then play one card. You may always draw, and must when nothing fits.
rules-turn-alt = On a 5, the up arrow allows 5 and 8, and the down arrow 3 and 5. Drawing two cards turns the arrow over.
rules-bonus-title = The bonus
rules-bonus =
    Cover a card with one of the **same colour**, and you may do one of these:
    - **Play again** on the same pile. Another match earns another bonus.
    - **Flip** a stack of your row, which ends your turn. Its two cards change places; a lone card just turns over.

    Only a flip ever brings a face-down card up.
rules-bonus-alt = Blue 5 on blue 3 earns a bonus, as does blue 8; red 9 ends the chain. A flip swaps a face-up 10 with the card under it.
rules-scoring-title = Scoring
rules-scoring =
    The round ends as soon as someone's hand or row is empty.
    - Everyone scores the **larger** of two sums: their hand, and their row with its face-down cards.
    - Whoever went out scores **0** if they are lower than everyone else, and otherwise **double**. A tie doubles.

    The game ends after 3 or 5 rounds, or when a total reaches 30 or 50. The lowest total wins; on a tie, the lower score in the last round.
rules-scoring-alt = A hand of 6 and a row of 11 score 11. Going out with 7 against that scores 0; going out with 12 scores 24.
rules-details-title = Fine print
rules-details =
    - The highest sum of face-up row cards starts round 1. Later rounds are started by whoever scored most, and on a tie by the higher row. Chance settles what is left.
    - An empty deck is made anew from all but the top card of each pile.
    - A card that was flipped face down stays known to everyone, and is shown on its back, or in brackets.
    - With the house rule **peek**, you see your own face-down cards.
rules-rulings-title = Rulings
rules-rulings =
    These **rulings** settle what the published rules leave open:
    - Values run from 1 to 10. Two or three players use ❤️ ⭐ 🍀 💧, four add 🟪, five or six add 🔶.
    - Seats are drawn by lot, and turns go round in that order whichever way the arrow points.
    - The deck is made anew only when a card is needed. With nothing to shuffle you draw one card or none, and the arrow still turns.
    - If nothing fits after a draw, your turn ends.
    - A round ends at once, so a colour match on the last card earns no bonus.
    - "Scored most" means in the round just ended, after zeroing or doubling.
    - Players who are still tied at the end share the win.

    -# Easy Peasy is by Thomas Favreliere, Alex Fortineau and Simon Moulard, published by Blam!. This bot is unofficial.
rules-commands-title = Commands
rules-commands =
    - `/easypeasy` opens a table; with `computers: 1` you play alone
    - `/join`, `/start`, `/leave`: take a seat, begin, or let a computer take over
    - `/hand` shows your cards and moves, to you alone
    - `/play` takes a typed move, such as `red 7 left` or `draw`
    - `/board` brings the board to the bottom
    - `/daily` is a new deal each day, the same for everyone
    - `/challenge` a friend to the same deals, each in your own time
    - `/games` lists your games and open tables
    - `/tournament` runs a game night and `/league` a season in your own time; `/tournament-edit` changes either
    - `/tutorial`, `/rules`: learn the game
    - `/replay`, `/stats`, `/leaderboard`: look back
    - `/end`, `/unseat`, `/settings`, `/checkup`: for hosts and moderators
    - `/preferences`: card faces or plain symbols, your language and your pings
    - `/forget-me` deletes what the bot stores about you

## The tutorial

tutorial-title = Tutorial { $step }/{ $steps }
tutorial-press = 👉 Press **{ $move }**
tutorial-strayed = That would be allowed in a game. For this lesson, press **{ $move }**
tutorial-arrow = Cards are points, and points are bad. Above, your **hand** ✋ is secret, and your **row** under it lies on the table, with two cards face down. You start, so you point the **arrow**.
tutorial-play = With the arrow up, a card must be **equal to or higher** than the top of a pile. Only the cards that fit get a button.
tutorial-row = You can play the face-up cards of your **row** too. High cards are good to lose.
tutorial-draw = Both piles show 10, so nothing fits. **Draw** two cards: that also turns the arrow over.
tutorial-match = After a draw you play one card, now **equal or lower**. A green button has the pile's colour, and earns a **bonus**.
tutorial-flip = A bonus lets you play again, or **flip** a stack of your row. Only a flip shows you a face-down card.
tutorial-prepare = It is a 2, which is harmless. You hold four hearts, so put one on a pile to build on.
tutorial-chain = Your heart is still on top. Match it, and start a **colour chain**.
tutorial-chain-on = Every match earns another bonus on the same pile.
tutorial-chain-last = Keep going: three cards in one turn.
tutorial-end-turn = The 2 in your row fits, but a bonus is never forced, and a 2 is cheap to keep.
tutorial-go-out = 🏁 Your last hand card ends the round, and your row is your score. Lower than everyone else, it becomes **0**; if not, it **doubles**. The computer has two unknown cards in its row, so your chances are good.
tutorial-done = **That is a round.** You went out lowest, so you scored 0. Had the computer been as low as you, your score would have doubled.
    A game has three rounds, or more if you like. **Their scores add up**, and the lowest total wins.
demo-viewer = You are
demo-others = Others play by themselves
demo-finish = Finish all games
demo-hour = An hour later
demo-day = A day later
demo-more = More
demo-close = End the demo
demo-hint = Type / for commands. To seat someone else, become them and press Join.

## Checkup

checkup-managers-only = Only the application's owner and members with Manage Server can run a checkup.
checkup-running = Checking. A few samples will come and go…
checkup-post = Checkup: this sample will be deleted.
checkup-post-edited = Checkup: edited ✏️. This sample will be deleted.
checkup-ping = { $mention } Checkup: this is a ping.
checkup-thread = Easy Peasy checkup
checkup-ask-faces = Are these pictures of numbered shapes, rather than text?
checkup-ask-picture = In this channel, do you see a post marked ✏️ with a picture of a card table?
checkup-ask-ping = Is there a message that mentions you, highlighted?
checkup-yes = Yes
checkup-no = No
checkup-expired = That checkup has lapsed. Type `/checkup` again.
checkup-sound = ### ✅ Everything works here
checkup-sound-so-far = ### ✅ All that I could try works here
checkup-faults = ### ❌ { $count ->
    [one] One thing needs
   *[other] { $count } things need
} mending
checkup-details = Checks passed: { $passed }. Failed: { $failed }. Not tried: { $untried }. The details are in a file for bug reports, and in the bot's log. They hold no name, id or secret.
checkup-heartbeat = Gateway round trip: { $time }
check-answer = Private answer
check-allowed = Tables may open in this channel
check-database = Writing to the database
check-edit-private = Editing it
check-follow-up = Follow-up in its place
check-delete-private = Deleting the first answer
check-edit-follow-up = Editing the follow-up
check-click = Editing a clicked message
check-faces = Card faces
check-fullest = Fullest panel
check-longest = Longest text
check-upload = Upload through an interaction token
check-post = Post with a picture
check-nonce = Repeated nonce
check-edit-post = Editing post and picture
check-delete = Deleting the post
check-ping = Ping
check-thread = Opening a thread
check-post-in-thread = Posting in it
check-close-thread = Archiving or deleting the thread
check-saw-faces = Seen: card faces
check-saw-picture = Seen: picture
check-saw-ping = Seen: ping
failed-answer = I could not answer you in private.
failed-allowed = Tables cannot open here
failed-database = I could not save anything.
failed-edit-private = I could not update a private message.
failed-follow-up = I could not send a second private message.
failed-delete-private = I could not remove an old private message.
failed-edit-follow-up = I could not update a second private message.
failed-click = I could not update a message after your click.
failed-faces = Cards are shown as symbols, not as pictures.
failed-fullest = I could not show a hand with many moves.
failed-longest = I could not show a large tournament's standings.
failed-upload = I could not add a picture to my answer.
failed-picture = A message of mine went without its picture.
failed-post = I could not post in this channel.
failed-nonce = I could not make sure that a post appears only once.
failed-edit-post = I could not update my post.
failed-delete = I could not delete my post.
failed-ping = I could not ping you.
failed-thread = I could not open a thread.
failed-post-in-thread = I could not write in a thread.
failed-close-thread = I could not close my test thread. You may delete it.
failed-saw-faces = You did not see the cards' pictures.
failed-saw-picture = You did not see the picture of the table.
failed-saw-ping = You did not see my ping.
untried-blocked = Some checks were not tried, as they depend on one that failed.
untried-chat = Posts, pings and threads were not tried. I am no member of this chat, so I write only in answer to someone.
untried-no-threads = Threads were not tried, as I open them only in a server's ordinary text channels.
untried-threads-off = Threads were not tried, as they are off in /settings and not allowed to me here. Tournaments use private panels instead.
untried-limited = Threads were not tried, as Discord limits how many I open. Try again in a few minutes.
mend-permission = I lack the permission “{ $permission }” here. Allow it to my role, under Edit Channel → Permissions.
mend-allow = This server's `/settings` lets tables open only in other channels. Add this one there, or play in one of those.
mend-let-in = No permission seems to be missing, yet Discord keeps me out. In a private thread, mention me. In a voice chat, allow me “Connect”.
mend-invite = This server has my commands, but I am not a member. Someone with Manage Server can add me.
mend-direct-message = Allow direct messages from me, in your privacy settings.
mend-locked = This thread is locked. Unlock it, or play elsewhere.
mend-uploads = Discord has blocked uploads in this server. Boards are text until it lifts that.
mend-threads = The server has too many active threads. Close some.
mend-filter = This server's AutoMod blocked it. Exempt the bot's role.
mend-faces = I am still uploading the pictures. If this lasts, the bot's log says why.
mend-faces-refused = Discord refused the pictures a moment ago. I will try them again by myself, so check again later.
mend-doubled = Discord posted it twice, so a crash may double a post. Please report this.
mend-again = Discord or the connection failed. Try again in a minute.
mend-database = The database refuses writes, so no move is accepted. The host should read the bot's log.
mend-report = Discord does not behave as the bot expects. Please report this.
mend-no-faces = Reload Discord. Failing that, /preferences has plain symbols; please report this.
mend-no-picture = Let Discord show images, under its Chat settings. Failing that, please report this.
mend-no-ping = Check that you have not blocked or ignored the bot. Failing that, please report this.
