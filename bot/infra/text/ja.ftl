# 日本語。Model-written. en.ftl explains the format.

language-name = 日本語
game-name = イージーピージー
list-comma = 、
you = あなた
forgotten-player = 元プレイヤー
unnamed-player = 名前なし
computer-any = CPU
computer-easy = CPU・弱
computer-normal = CPU・中
computer-hard = CPU・強

## コマンド

command-easypeasy = イージーピージー
command-easypeasy-about = 2〜6人用カードゲーム「イージーピージー」の卓を立てます
command-join = 参加
command-join-about = このチャンネルの卓に参加します。離れた席に戻ることもできます
command-start = 開始
command-start-about = ゲームを始めます（ホスト用）
command-leave = 退席
command-leave-about = 卓を離れます。ゲーム中はCPUが続きをプレイします
command-hand = 手札
command-hand-about = 手札と打てる手を、あなただけに表示します
command-play = プレイ
command-play-about = 文字を入力してプレイします
command-board = 盤面
command-board-about = 盤面をチャンネルの一番下に出し直します
command-end = 終了
command-end-about = このチャンネルの卓を終了します（ホスト・モデレーター用）。CPU戦では投了になります
command-unseat = 強制退席
command-unseat-about = プレイヤーを退席させ、席をCPUに任せます（モデレーター用）
command-replay = リプレイ
command-replay-about = 直前のゲームの記録を受け取ったり、終わったゲームを見直したりします
command-rules = ルール
command-rules-about = ルールを表示します
command-help = ヘルプ
command-help-about = コマンドの一覧を表示します
command-tutorial = チュートリアル
command-tutorial-about = 3分で遊び方を覚えます（あなただけに表示）
command-daily = デイリー
command-daily-about = 全員同じ配札の「デイリー」を、自分だけの画面で遊びます
command-tournament = 大会
command-tournament-about = 大会やリーグ戦の参加受付を始めます（モデレーター用）
command-tournament-edit = 大会変更
command-tournament-edit-about = このチャンネルの大会の名前や開始時刻を変更します（モデレーター用）
command-challenge = チャレンジ
command-challenge-about = 友だちやチャンネルのみんなと、同じ配札を好きな時間に遊んで競います
command-games = ゲーム一覧
command-games-about = あなたの番のゲームから順に、参加中のゲームとサーバーの卓を表示します
menu-invite = 卓に招待する
command-stats = 戦績
command-stats-about = このサーバーでの戦績を表示します
command-leaderboard = ランキング
command-leaderboard-about = レーティング、月間、デイリーの順位を表示します
command-settings = 設定
command-settings-about = このサーバーの初期設定と、遊べるチャンネルを決めます
command-checkup = 動作確認
command-checkup-about = このチャンネルでボットの動作を確認します（サーバー管理）
command-preferences = 個人設定
command-preferences-about = カードの表示、自分の言語、通知の届け先を選びます
command-forget-me = データ削除
command-forget-me-about = あなたの名前と戦績をボットから削除します

option-length = 長さ
option-length-about = ゲームが終わる条件
option-peek = のぞき見
option-peek-about = ハウスルール：自分の裏向きのカードを見られます
option-computers = cpu人数
option-computers-about = 参加させるCPUの人数
option-level = 強さ
option-level-about = CPUの強さ
option-pace = ペース
option-pace-about = 1手番の持ち時間（リーグ戦は「好きな時間に」）
option-thread = スレッド
option-thread-about = 新しいスレッドに卓を立てます
option-language = 言語
option-language-about = 全員に見えるメッセージの言語
option-move = 手
option-move-about = 例：赤7 左、R7>L、7、引く
option-player = プレイヤー
option-player-about = 対象のプレイヤー
option-invite = 招待
option-invite-about = この人に1回だけ通知して誘います
option-games = 試合数
option-games-about = 1人あたりの試合数
option-days = 日数
option-days-about = 1ゲームを遊べる日数
option-starts = 開始時刻
option-starts-about = 例：21時、金曜20:00、30分後
option-name = 名前
option-name-about = 大会の名前
option-period = 期間
option-period-about = どの順位を見るか
option-timezone = タイムゾーン
option-timezone-about = サーバーのタイムゾーンを設定します（例：東京、JST、UTC+9）

## オプションと設定

setting-is = { $setting }：{ $value }
setting-length = 長さ
setting-pace = ペース
setting-level = CPUの強さ
setting-language = 言語
setting-peek = のぞき見
setting-hints = ヒント
setting-casual = 対戦形式
setting-threads = スレッド作成
setting-faces = カード
setting-invitations = 招待の受け付け
setting-direct = 手番の通知
setting-mornings = 前日の順位
setting-champions = 月間王者の発表
switch-on = あり
switch-off = なし
length-3-rounds = 3ラウンド
length-5-rounds = 5ラウンド
length-30-points = 30点まで
length-50-points = 50点まで
pace-fast = 早打ち（1手番30秒）
pace-live = 通常（1手番90秒）
pace-daily = のんびり（1手番24時間）
pace-untimed = 時間制限なし
pace-own-time = 好きな時間に（リーグ戦）
level-easy = 弱
level-normal = 中
level-hard = 強
casual-no = レート戦
casual-yes = カジュアル
faces-yes = 絵柄
faces-no = 記号（読み上げ向け）
direct-no = チャンネル
direct-yes = DM
terms-rated = レート戦
terms-casual = カジュアル
language-auto = 卓を立てた人に合わせる
language-discord = Discordに合わせる
threads-auto = のんびりのみ
period-this-month = 今月
period-last-month = 先月
period-all = 通算
period-daily = 今日のデイリー
options-title = **卓のオプション** · すぐに反映されます
options-for-host = 卓のオプションはホスト（{ $host }）が選びます。
options-peek-means = のぞき見ありでは、自分の裏向きのカードを見られます。
options-rated-means = レート戦はサーバー内でCPU以外に2人以上が必要で、ヒントはありません。カジュアルでは、サーバーが許可していればヒントを使えます。
settings-title = **このサーバーの初期設定**
settings-saved-at-once = 変更はすぐに保存されます。ホストは卓ごとに別の設定も選べます。
settings-channels = 卓を立てられる**チャンネル**（その中のスレッドを含む）
settings-every-channel = すべてのチャンネル
settings-managers-only = 設定を変更できるのは「サーバー管理」権限のあるメンバーだけです。
preferences-title = **個人設定**
preferences-means = すべてのサーバーで適用されます。カードと言語は、自分だけに見えるメッセージのものです。
preferences-direct = DMを届けられなかったときは、もう一度選ぶまでチャンネルでの通知に戻ります。
preferences-unblock = 招待の拒否を解除する相手…
community-title = **コミュニティ設定**
community-zone = タイムゾーン：`{ $zone }`（現在 { $time }）。`/設定 タイムゾーン:` で変更できます。
community-no-zone = タイムゾーンは未設定のため、日付は `{ $zone }`（現在 { $time }）で変わります。`/設定 タイムゾーン:` で設定できます。
community-news = **朝の投稿**（8:00）をするチャンネル：
community-nowhere = 投稿しない
community-role = 募集中の卓の**メンバーを呼ぶ**で通知するロール：
community-nobody = 通知しない
community-no-member = ボットがサーバーのメンバーではないため、定時の投稿はできません。
community-cannot-post = そのチャンネルには投稿できません。「チャンネルを見る」と「メッセージを送信」を許可してください。
community-cannot-mention = ロールの設定でメンションを許可するまで、通知は届きません。
unknown-zone = そのタイムゾーンは分からないため、変更していません。下から選ぶか、大きな都市名、国名、`UTC+9` のような時差でお試しください。
which-zone = どのタイムゾーンですか？ まだ変更していません。
zone-pick = タイムゾーンを選ぶ
zone-first = Asia/Tokyo

## ボタン

button-join = 参加
button-leave = 退席
button-start = 開始
button-add-computer = ＋CPU
button-remove-computer = −CPU
button-options = オプション
button-rules = ルール
button-tutorial = チュートリアル
button-more = その他…
button-hand = 手札を見る
button-hint = ヒント
button-next-round = 次のラウンドへ
button-round-cards = ラウンド{ $round }のカード
button-refresh = 🔄 更新
button-take-back = 席に戻る
button-log = このラウンドの経過
button-board = 盤面を下に出す
button-history = リプレイ
button-end = 卓を終了
button-cancel = やめる
button-go-to-table = 卓へ移動
button-rematch = もう一戦
button-play = 遊ぶ
button-next-level = 次の強さに挑戦
button-retry = { $number }に再挑戦
button-copy = 🌐 自分用に表示
button-preferences = 個人設定
button-daily = 今日のデイリーを遊ぶ
button-daily-result = 順位
button-share = シェア
button-challenge = 遊ぶ
button-compare = 比べる
button-challenge-again = もう一戦
button-community = タイムゾーン・投稿・通知…
button-settings = 戻る
button-draft-zones = タイムゾーンを選び直す
button-draft-open = 参加受付を始める
button-draft-move = 開始時刻を変更する
button-post-ranks = ここに投稿
button-export = CSVで出力
button-call = メンバーを呼ぶ
button-enter = 参加
button-withdraw = 辞退
button-begin = 開始
button-my-table = 自分の卓
button-league = 遊ぶ
button-league-last = 前の試合
button-manage = 管理…
button-review = ふり返り
button-record = リプレイ
button-step = 1手番ずつ見る
button-back = 前へ
button-next = 次へ
button-games = ゲーム一覧
button-open-game = 開く
button-sit-down = 参加
button-watch = 観戦
button-next-game = 次のゲーム
button-invite = サーバーに追加
button-solo = CPUと遊ぶ
button-thread = スレッドに卓を立てる
button-take-win = 勝ちで終える
button-play-on = 続ける
button-hand-over = 10分の制限をかける
button-resume = 再開
button-resume-all = 再開
button-result = 結果を見る
button-pause = 中断する
button-turn-a-day = 1日1手番で続ける
button-decline = 断る
button-decline-duel = 断る
button-uninvite = 招待を取り消す
button-withdraw-challenge = 取り下げる
button-take-down = 中止する（管理者）
button-block = この人からは今後受け取らない
button-agree-off = ノーゲームにする

## ロビー

lobby-goal =
    失点の合計が最も少ない人の勝ち。
    手札と場札（自分の前のカード）のうち、数の合計が大きいほうが失点。
    どちらかを出し切ると上がり。失点が単独最少なら0点、違えば自分の失点が2倍。
welcome =
    こんにちは！ 2〜6人で手軽に遊べるカードゲームのボットです。
    「遊ぶ」でCPUとの対戦が自分だけの画面で始まります。友だちとは `/イージーピージー`、日替わりのひとり用ゲームは `/デイリー` でどうぞ。
lobby-seats = **プレイヤー** { $count }/{ $most }
lobby-host = （ホスト）
lobby-awaited = ⏳ 返事待ち
lobby-declined = ✖️ { $count }人が辞退
lobby-needs-more = 誰かの参加を待つか、CPUを追加してください。
lobby-rematch = 再戦です。全員が返事をするか、ホストが「開始」を押すと始まります。
lobby-alone = 2人目が参加する前に始めると、時間制限のないカジュアルになります。
lobby-reserve = ほかに、1ゲームにつき各自3日の予備時間があります。
lobby-in-thread = { $host } さんが { $thread } に卓を立てました。
thread-name = { $names } · イージーピージー
opened-here = 卓を立てました。
opened-without-thread = Discord の制限で数分間スレッドを作れないため、このチャンネルに卓を立てました。
invited = あなたの卓に招待しました。
invitation-declined = 招待を断りました。成績には残りません。
invitation-withdrawn = 取り消しました。
invitation-blocked = この人からの招待は今後届きません。`/個人設定` で元に戻せます。
rematch-not-invited = { $mentions } は招待を受け付けていないため、誘っていません。本人が「もう一戦」を押せば参加できます。
opened-in-thread = { $thread } に卓を立てました。
channel-taken-no-thread = ここではスレッドを作れません。別のチャンネルでお試しください。
refusal-wrong-channel = このサーバーで卓を立てられるのは { $channels } だけです。
missing-for-thread = ここにスレッドを作るには、ボットに次の権限が必要です：**{ $permissions }**。チャンネルの管理者に頼むか、`スレッド: False` を選んでください。
reach-reduced = **ここでも遊べます。** ただし、ボットが書き込めるのは誰かの操作から14分間だけです。それより間が空くと通知は届かず、古い盤面が残ることがあります。
reach-lacking = 解消するには、チャンネルの管理者にボットへ次の権限を付けてもらってください：**{ $permissions }**
reach-refused = 解消するには、プライベートスレッドではボットをメンションし、ボイスチャットでは「接続」を、それ以外では「チャンネルを見る」と「メッセージを送信」を許可してください。
reach-direct-message = 解消するには、ボットからのダイレクトメッセージを許可してください。
reach-guest = 解消するには、「サーバー管理」権限のある人にボットをメンバーとして追加してもらってください。
reach-guest-casual = ここでのゲームはレーティング対象外で、リプレイは参加者だけが見られます。すべての機能を使うには、ボットをサーバーに追加してください。
reach-unseen = **この卓はあなたにしか見えません。** このサーバーでは個人アプリの返信が非公開になるためです。管理者が「外部のアプリを使用」を許可するか、ボットを追加すると解消します。
missing-for-pictures = 次の権限がないため、盤面が文字だけになることがあります：**{ $permissions }**
permission-view-channel = チャンネルを見る
permission-send-messages = メッセージを送信
permission-send-messages-in-threads = スレッドでメッセージを送信
permission-create-public-threads = 公開スレッドの作成
permission-attach-files = ファイルを添付
permission-embed-links = 埋め込みリンク

## 卓

round-of-rounds = ラウンド{ $round }/{ $target }
round-of-points = ラウンド{ $round }（{ $target }点まで）
seat-figures = { $total }点 · 手札{ $hand }枚
piles-line = **左** { $left } · **右** { $right } · { $arrow }
arrow-up = アップ
arrow-down = ダウン
arrow-none = 向きは未定
side-left = 左
side-right = 右
deadline = 期限 { $time }
board-deck = 山札{ $deck }枚
board-host = ホスト：{ $name }
board-new-deal = カードを配りました。
board-moved = 盤面を一番下に出し直します。
board-paused = ⏸️ この盤面は更新を止めています。どれかボタンを押すと新しい盤面が出ます。
status-turn = { $name } の番
status-timed-out = { $name } は時間切れ。この手番はCPUが代わります
status-idle = { $name } の番（10分以上動きなし）
stop-title = ⏸️ **中断中**
status-unreached = { $name } の番です。通知が届くか本人が手札を開くと、持ち時間が始まります。
stop-interrupted = ボットに長い間つながりませんでした。
stop-quiet = 全員の操作が止まりました。
stop-paused = 全員の同意で中断しました。
stop-resume = 全員が「再開」を押すと続きます。押してから3日間有効です。
stop-resume-soon = 全員が「再開」を押すと続きます。押してから10分間有効です。
stop-or-close = 再開しなければ <t:{ $time }:R> に結果なしで終了します。
stop-or-win = 再開しなければ <t:{ $time }:R> に、残っていた { $name } さんの勝ちになります。
stop-awaited = { $names } さんが「再開」を押すのを待っています。
stop-solo = ⏸️ 中断していたゲームです。次の一手でそのまま再開します。
proposal-pause = ⏸️ { $names } さんが中断を提案しています。中断で負けになることはなく、1週間たつと結果なしで終了します。下のボタンで同意するか、そのまま続けてください。
proposal-call-off = 🏳️ { $names } さんがノーゲームを提案しています。下のボタンで同意するか、そのまま続けてください。
proposal-turn-a-day = 🕰️ { $names } さんが、1日1手番で続けることを提案しています。
proposal-made-pause = ⏸️ ほかの人が次の一手の前に同意すれば中断します。それまで持ち時間は進みます。中断で負けになることはなく、1週間たつと結果なしで終了します。
proposal-made-call-off = 🏳️ ほかの人が次の一手の前に同意すればノーゲームになります。
proposal-made-turn-a-day = 🕰️ ほかの人が同意すれば、1日1手番で再開します。
agree-to-pause = 中断に同意
agree-to-call-off = ノーゲームに同意
agree-to-turn-a-day = 1日1手番に同意
game-own-table = 自分の卓
game-solo = CPUとのひとり用ゲーム
game-daily = { $day } のデイリー
game-challenge = チャレンジ { $tag }
game-of-league = リーグ戦 第{ $game }試合
game-with = { $names } さんとのゲーム
game-of-tournament = { $names } さんとの大会の試合
which-game = どのゲームですか？
status-abandoned = CPUがゲームを最後まで進めています。
status-dragged-out = ラウンドが長引いたため、CPUがラウンドの終わりまで進めます。
table-ended = この卓は結果なしで終了しました。/イージーピージー で新しい卓を立てられます。
table-lapsed = 誰も戻らなかったため、このゲームは結果なしで終了しました。/イージーピージー で新しい卓を立てられます。
table-expired = ゲームが始まらなかったため、募集を終了しました。/イージーピージー で新しい卓を立てられます。
table-set-aside = この卓はデータを読み込めないため、保管されました。/イージーピージー で新しい卓を立てられます。
alt-table = 卓の様子。左の台札は{ $left }、右の台札は{ $right }、{ $arrow }、山札は{ $deck }枚。各席のカードと合計点は上の文章にあります。
ping-turn = { $mention } あなたの番です
ping-direct = **あなたの番です** · { $game }
ping-last-call = **まもなく時間切れ**
news-started = { $mentions } ゲームが始まりました。
news-finished = { $mentions } ゲームが終わりました。 { $why }
news-timed-out = { $mentions } 時間切れのため、席をCPUに任せています。
news-unseated = { $mentions } モデレーターがあなたをこの卓から退席させました。
news-alone = { $mentions } ほかの人は全員いなくなりました。勝ちで終えるか、続けるかを選べます。何もしなければ、あなたの勝ちになります。
news-joined = { $mentions } あなたの卓に参加者が来ました。
news-invited = { $mentions } { $name } さんからイージーピージーのお誘いです。
news-rematch = { $mentions } { $name } さんから再戦のお誘いです。
news-reminded = { $mentions } { $name } さんからの招待は <t:{ $time }:R> に期限が切れます。
news-declined = { $mentions } { $invitee } さんは招待を断りました。
news-withdrawn = { $mentions } あなたへの招待は取り消されました。
news-expired = { $mentions } 開始されないまま時間が過ぎたため、この卓を閉じました。
ping-role = { $role } { $host } さんが対戦相手を募集しています。
news-outgrown = { $mentions } この強さに3勝しました。次の強さに挑戦しませんか？
news-called-off = { $mentions } モデレーターがこの卓を結果なしで終了しました。
news-closed = { $mentions } ホストがこの卓を閉じました。
news-agreed-off = { $mentions } 全員が同意したため、ノーゲームになりました。結果は残りません。
news-stopped = { $mentions } 全員の操作が止まったため、ゲームを中断しました。{ $why }
news-called-back = { $mentions } { $name } さんがゲームの再開を待っています。{ $why }
news-turn-a-day = { $mentions } { $name } さんが、中断中のゲームを1日1手番で続けることを提案しています。同意するなら「1日1手番で続ける」を押してください。
news-hurried = { $mentions } 大会がこの試合の再開を待っています。{ $why }
news-closing = { $mentions } 中断中のゲームの期限まで、あと1日です。{ $why }
news-lapsed = { $mentions } 誰も戻らなかったため、ゲームは結果なしで終了しました。
news-moved = { $mentions } ゲームはチャンネルを離れ、各自のパネルで続きます。`/手札` でどこからでも開けます。

## 手

move-point-up = { $arrow } アップ：同じか大きい数を出す
move-point-down = { $arrow } ダウン：同じか小さい数を出す
move-play = { $side }に{ $card }
move-draw = { $arrow } 2枚引く
move-swap = { $card } 組を裏返す
move-swap-known = { $card } { $value }と交換
move-hide = { $card } 裏にする
move-show = { $card } 表にする
move-of-stack = { $move }（{ $stack }組目）
move-end = 手番を終える
label-from-row = { $card } 場札
label-ends-round = { $card } 🏁
label-bonus = ボーナス
turn-line = { $name }：{ $actions }
did-point = 向きを{ $arrow }に決定
did-draw = { $count }枚引く
did-play = { $side }に{ $cards }を出す
did-then-play = 続けて{ $side }に{ $cards }を出す
did-play-briefly = { $cards }を出す
did-reshuffle = 山札を作り直す
did-nothing-fits = 出せるカードなし
did-hide = { $card }を裏に
did-show = { $card }を表に

## パネル

panel-own-total = **あなた** { $total }点
panel-turn = { $name }：{ $actions }
panel-rival = { $total }点 · 手札{ $hand }枚 · 場札
panel-last-card = 🚨 **上がり目前**：{ $names }
panel-sums = 手札 計**{ $hand }** · 場札 計**{ $row }**
panel-phase-point = **あなたから** 矢印の向きを決めます
panel-phase-turn = **あなたの番**
panel-phase-drawn = **1枚出します**
panel-phase-bonus = **ボーナス！**
panel-on-left = 左の { $card } に
panel-on-right = 右の { $card } に
panel-stakes = 🏁 { $score }点で上がり。単独最少なら0点、違えば自分が2倍
panel-pick-card = カードを出す：{ $first }〜{ $last }
panel-paused = ⏸️ 自動更新を止めています。🔄 で最新の状態になります。
panel-timed-out = ⏱️ 時間切れのため、前の手番はCPUが代わりました。次も時間切れになると、席をCPUに任せます。
panel-your-turn = 次のラウンドは**あなたの番です**
panel-drew-unasked = 出せるカードがないため自動で引き、矢印が逆になりました。
panel-away = 不在のため、席をCPUに任せています。戻らなければ、残った人より下の順位になります。
panel-left = 退席中のため、CPUが代わりにプレイしています。戻らなければ、残った人より下の順位になります。
panel-unseated = モデレーターがあなたの席をCPUに任せました。
panel-stayer-chooses = 残っているのは { $name } さんだけで、勝ちで終えることができます。「続ける」が選ばれたら、あなたも席に戻れます。
panel-lobby = **参加しました**（現在{ $count }人）。ホストがゲームを始めると、ここに手札が表示されます。
panel-lobby-host = **あなたがホストです**（現在{ $count }人）。全員そろったら「開始」を押してください。
panel-rematch = **参加しました**（現在{ $count }人）。全員そろうと、ここに手札が表示されます。
panel-reserve = 🕰️ 予備時間 **{ $days }日{ $hours }時間**（24時間を超えると減ります）
left-lobby = 卓を離れました。
unseated = { $name } さんを退席させました。
more-title = **その他**
more-proposals = 中断とノーゲームには全員の同意が必要で、誰の負けにもなりません。中断したゲームは、1週間たつと結果なしで終了します。
legend-brief = ✋ 手札 · 緑のボタンはボーナスあり
legend-cards = 裏面の上やかっこ内のカードは裏向きです。🏁 はラウンドが終わる手です。緑のボタンはボーナスあり：同じ台札に続けて出すか、場札を裏返して手番を終えられます。
log-title = **ラウンド{ $round }の経過**
log-earlier = これより前の{ $count }手番は省略
tables-elsewhere = このチャンネルにあなたの席はありませんが、ほかの場所に参加中のゲームがあります。
rematch-elsewhere = 再戦は元のチャンネルで開きます。そちらで「もう一戦」を押してください。
games-none = 参加中のゲームはありません。`/イージーピージー` で卓を立てられます。
games-waiting = ### あなたを待っています（{ $count }）
games-own = ### ほかの人を待っています
games-lobbies = ### 募集中の卓
games-running = ### 観戦できるゲーム
games-unplayed = 未プレイ
games-invited = **{ $host } さんからのお誘い**
games-rematch = **{ $host } さんから再戦のお誘い**
games-seats = 募集中 { $count }/{ $most }
games-score = { $name } { $total }点
games-stopped = ⏸️ 中断中
games-away = 🤖 CPUが代行中
posted = 下に投稿しました。
done = 完了しました。
confirm-leave = 退席しますか？ 続きはCPUがプレイします。CPUの手が3分の1を超える前に戻らなければ、最後までプレイした人より下の順位になります。残りが1人になると、その人は勝ちで終えることができ、「続ける」が選ばれないかぎり席には戻れません。
confirm-leave-yes = 退席する
confirm-leave-last = 退席しますか？ ほかにプレイ中の人がいないため、CPUがすぐに最後まで進めます。結果は記録され、席には戻れません。
confirm-leave-last-yes = 退席する
confirm-give-up-deal = 投了しますか？ 成績は付かず、**再挑戦もできません**。デイリーでは連続記録が途切れ、チャレンジやリーグ戦では最下位になります。
confirm-give-up-deal-yes = 投了する
confirm-leave-the-win = ほかの人は全員いなくなったので、勝ちで終えられます。あなたも退席すると勝ちを手放し、途中退席として記録されます。
confirm-leave-the-win-yes = 退席する
confirm-take-win = **ほかの人は全員いなくなりました。** 勝ちで終えるか、同じペースで続けるかを選べます。続けると、ほかの人も席に戻れます。選ばずに時間切れになれば、あなたの勝ちです。
confirm-take-early-win = **ほかの人は全員いなくなりました。** 勝ちで終えるか、同じペースで続けるかを選べます。続けると、ほかの人も席に戻れます。レーティングが上がるのは、1ラウンド終えてからです。
confirm-take-empty-win = **ほかの人は全員いなくなりました。** 勝ちで終えるか、同じペースで続けるかを選べます。続けると、ほかの人も席に戻れます。1手も指していないうちは、勝っても成績になりません。
confirm-close-lobby = この卓の募集を終了しますか？
confirm-close-lobby-yes = 卓を終了する
confirm-end = この卓を結果なしで終了しますか？ 全員のゲームが終わります。
confirm-end-yes = 卓を終了する
confirm-resign = ゲームを終了しますか？ 負けとして記録されます。手番だけを終えるときは「手番を終える」を押してください。
confirm-resign-yes = 卓を終了する
conceded = ゲームを終了しました。あなたの負けとして記録されます。
confirm-unseat-from-lobby = { $name } さんを退席させますか？ この卓には再参加できなくなります。
confirm-unseat-from-lobby-yes = 退席させる
confirm-unseat = { $name } さんの席を最後までCPUに任せますか？ 残った人より下の順位になります。
confirm-unseat-yes = 退席させる
confirm-unseat-last = { $name } さんを退席させますか？ ほかにプレイ中の人がいないため、CPUがすぐに最後まで進め、結果は記録されます。
confirm-unseat-last-yes = 退席させる
confirm-costs-rating = レート戦なので、その人の負けになり、レーティングが下がります。
confirm-make-way = ここのゲームは止まっていて、スレッドも作れません。そのゲームを参加者各自のパネルに移して、新しい卓を立てますか？ 移したゲームはそのまま続けられます。
confirm-make-way-yes = 移して卓を立てる
confirm-agree-off = ノーゲームにしますか？ 残っている全員が同意すると、結果なしで終了します。
confirm-agree-off-yes = ノーゲームにする
confirm-remove = { $name } さんを大会から除外しますか？ 対戦中ならCPUが引き継ぎ、1手でも指していれば、その人の負けになります。
confirm-remove-yes = 除外する
confirm-remove-from-league = { $name } さんをリーグ戦から除外しますか？ 順位表から外れ、開催中の試合の成績も付きません。元には戻せません。
confirm-remove-from-league-yes = 除外する
confirm-close = その試合を打ち切りますか？ すぐに終了し、終わったラウンドまでの点で結果を記録します。1ラウンドも終わっていなければ、結果なしになります。
confirm-close-yes = 打ち切る
confirm-take-down = このチャレンジを中止しますか？ 全員についてすぐに終了し、結果は残りません。
confirm-take-down-yes = 中止する
confirm-call-off = 大会を中止しますか？ 参加者に通知されます。対戦中の試合は続きますが、勝ち点は付きません。
confirm-call-off-yes = 大会を中止する
confirm-call-off-league = リーグ戦を中止しますか？ 参加者に通知されます。開催中の試合はすぐに終わり、勝ち点は付きません。
confirm-call-off-league-yes = リーグ戦を中止する
confirm-forget = あなたのID・名前・レーティング・戦績を、すべてのサーバーについてボットから削除しますか？ 参加中の卓からは退席します。ほかの人の記録には「元プレイヤー」として残ります。元には戻せません。
    結果など、Discord に投稿済みのメッセージやスレッド名には名前が残ります。一度始めた配札への再挑戦や、除外された大会への再参加はできません。
confirm-forget-yes = 削除する
forgotten = あなたのID・名前・戦績を削除しました。
forgotten-in-part = ボットのデータベースが破損しています。読み取れる範囲は削除しましたが、一部のデータが残っている可能性があります。ボットの運営者に連絡してください。
cancelled = 何も変更していません。

## ヒントとふり返り

hint = 💡 **{ $move }** · { $reason }
why-only-move = 打てる手はこれだけです。
why-goes-out = ほかの人がこれ以上カードを減らす前に、ラウンドを終えます。
why-takes-double = 2倍になる見込みが大きいものの、続けるより勝ちに近い手です。
why-avoids-double = いま上がると、2倍になる見込みが大きいです。
why-plays-on = 上がることもできますが、いまは得が小さすぎます。
why-starts-chain = ボーナスで { $card } を続けて出せます。
why-earns-flip = ボーナスで、裏向きのカードを表にできます。
why-turns-up = 裏向きのカードが表になります。表にしないと出せません。
why-sets-up-match = この向きなら { $card } を同じ色に重ねて、ボーナスを取れます。
why-more-fit = この向きのほうが多く、{ $figure }枚が出せます。
why-lowers-hand = 失点は手札と場札の大きいほうです。これで手札が{ $figure }減ります。
why-lowers-row = 失点は手札と場札の大きいほうです。これで場札が{ $figure }減ります。
why-blocks-row = 次の人の場札が1枚も出せなくなります。「{ $other }」だと { $card } を出されます。
why-denies-bonus = 「{ $other }」だと、次の人に { $card } でボーナスを取られます。
why-narrows = 「{ $other }」より次の人の選択肢が狭まり、出せる数は10通り中{ $figure }通りです。
why-keeps-pair = { $card } を同じ色のカードと一緒に残し、あとの連続出しに備えます。
why-keeps-low = 大きいカードを先に出し、失点の小さい { $card } を残します。
why-holds-back = { $card } は、もっと良い場面のために残します。
why-longer-chain = この手番で{ $figure }枚出せます。「{ $other }」だと{ $against }枚です。
why-fits-higher = この向きなら { $card } を出せます。逆向きでは、これほど大きいカードは出せません。
why-spares-draw = { $card } を減らせます。引くと手札が増えてしまいます。
why-keeps-face-up = { $card } を表向きのまま、出せる状態で残せます。
why-one-more = ボーナスで、カードをもう1枚減らせます。
why-uncovers = 裏向きのカードの上が空くので、あとでほかのカードを伏せずに表にできます。
why-nears-out = 上がりに近づきます。あと{ $figure }枚です。
why-keeps-easier = いまの矢印の向きで出しやすい { $card } を残します。
why-leaves-colour = 台札に { $card } を残します。同じ色を持っているので、あとでボーナスを狙えます。
why-fewer-bonuses = 見えていないカードのうち、同じ色に重ねられるものが{ $against }枚ではなく{ $figure }枚で済みます。
why-covers-theirs = 相手の場札 { $card } と同じ色を、台札に残しません。
why-leaves-room = あなたの { $card } を出せる台札が残ります。
why-ready-for-turn = 矢印の向きが変わったとき、あなたの { $card } を出せる台札が残ります。
why-scarcer-colours = 見えていないカードのうち、台札と同じ色のものが{ $against }枚ではなく{ $figure }枚で済みます。
why-covers-open = 出しやすいほうの台札 { $card } をふさぎます。
why-reveals = まだ分からないカードを表にします。もう一方の組の裏は { $card } です。
why-hides-lower = 小さいほうのカードを伏せ、{ $card } は出せる状態で残します。
why-close = { $fact }ただし「{ $other }」もほぼ互角です。
why-equal = 「{ $other }」とほぼ互角です。どちらでもかまいません。
why-on-balance = 決め手は1つではありませんが、総合的に「{ $other }」より良い手です。
review-title = **損の大きかった手**
review-chart = **あなたの勝率**（%、ラウンドごと）
alt-chances = あなたの手ごとの勝率を示したグラフ。損の大きかった手に番号が付いています。
review-accuracy = ### 正確さ { $accuracy }%
review-accuracy-means = 選択（{ $choices }回）のうち、最善かそれに近かった手の割合です。
review-finest = ✨ **いちばんの好手**（{ $when }）：{ $move }。{ $reason }
review-when = ラウンド{ $round }・{ $move }手目
review-cost = **{ $number }** · { $when }：{ $cost }
review-chance-lost = 勝率{ $best }% → { $played }%
review-points-lost = 約{ $points }点の損
review-you-played = 打った手：{ $move }
review-try = 👉 もっと良い手を探して、押してみましょう。
review-right = ✅ { $move }：正解です！
review-better = ↗️ { $move }：良くなりましたが、最善ではありません。
review-wrong = ❌ { $move }：良くなっていません。
review-best = 最善手：**{ $move }**。{ $reason }
    実際に打った手：{ $cost }。
review-nothing = 大きな損になった手はありません。あっても小さなミスだけです。
review-footer = その時点で分かっていた情報だけで判定しています。勝率は、全員がCPU・強の場合のものです。

## 得点

verdict-zeroed = 残り{ $score }点は単独最少（次は { $rival } の{ $rivalScore }点）。
verdict-tied = 残り{ $score }点は、{ $rival } の{ $rivalScore }点と同点。
verdict-beaten = 残り{ $score }点に対し、{ $rival } は{ $rivalScore }点。
sheet-seat = **{ $name }** +{ $score } → **{ $total }**
sheet-zeroed = ### 🏁 { $name } が上がって{ $score }点
sheet-doubled = ### 🏁 { $name } が上がり、2倍の{ $score }点
sheet-hand = 手札 { $cards } = { $sum }
sheet-row = 場札 { $cards } = { $sum }
sheet-footer = ラウンド{ $round } · 手札と場札の大きいほう
winners = 🏆 { $names } { $count ->
        [1] の勝ち！
       *[other] が同点で勝ち！
    }
standing-line = { $place } { $name } { $total }点
standing-rating = レーティング{ $change }
ending-forfeit = ほかの人が全員いなくなったため、不戦勝です。
ending-conceded = プレイヤーが途中で終了したため、その人の負けです。
ending-by-computers = このゲームはCPUが最後まで進めました。
ending-closed = モデレーターが打ち切りました。終わったラウンドまでの点で順位を決めています。
mark-carried = 🤖 3分の1を超える手をCPUが代行
mark-gone = 途中退席
mark-unseated = モデレーターにより退席
mark-kept-waiting = ゲームを止めたまま不在
mark-conceded = ゲームを終了させた
mark-unseated-a-rival = 対戦相手を退席させたため、その下の順位
standings-tie-break = 合計が同じときは、最終ラウンドの失点が少ない人が上位です。
standings-marks = 点数にかかわらず、最後まで自分でプレイした人が上位です。
standings-no-move = 1手も指さなかった人は対戦していない扱いで、本人も相手も得るものはありません。
standings-hints = 💡 ヒントを使った人：{ $names }
standings-tournament = 大会の順位は、大会のチャンネルで確認できます。
standings-rated = このゲームはレート戦です。/ランキング で確認できます。
standings-rated-early = レート戦ですが、1ラウンドも終えていないため、レーティングは上がりません。
standings-unrated = カジュアルのため、レーティング対象外です。
standings-casual = レーティング対象外です（対象はボットを追加したサーバーでのゲーム）。
alt-totals = 各席の合計点をラウンドごとに示したグラフ。

## リプレイと戦績

replay-none-here = このチャンネルで終わったゲームはまだありません。
replay-games-of = **{ $name }** のゲーム
replay-no-games-of = **{ $name }** がここで終えたゲームはありません。
replay-turn = { $turn }手番目
alt-replay = この時点の卓の様子。カードは文章にもあります。
replay-recent = 最近のゲーム
games-hidden = あなたが見られない場所で行われた{ $count }ゲームは除いています。
file-refused = ⚠️ Discord がファイルを受け付けませんでした。ボットに「ファイルを添付」の権限がないか、サーバーのアップロードが制限されています。別のチャンネルで試してください。
replay-past-game = { $date } · { $players }人中{ $place }位 · { $points }点
replay-seat = { $name } { $total }点
replay-seat-on-turn = { $name } { $total }点 · 手番
stats-title = ### { $name }
stats-rating = レーティング **{ $rating }**
stats-rated-games = レート戦{ $games }戦
stats-provisional = 順位はまだ付きません（完走{ $full }/{ $needed }戦）。完走とは、自分と相手が1ラウンド以上プレイし、自分が最後まで残ったゲームです。
stats-rank = { $rank }位
stats-titles = 🏆 月間王者{ $months }回 · 大会優勝{ $tournaments }回
stats-streak = 🔥 デイリー{ $days }日連続
stats-daily = ここで終えたデイリー：{ $deals }回
stats-against-you = あなたとの対戦：{ $ahead }勝{ $behind }敗
stats-challenges = あなたとのチャレンジ：{ $ahead }勝{ $behind }敗
stats-none = ここの卓で終えたゲームはまだありません。/イージーピージー で卓を立てられます。
stats-against-people = 対人戦
stats-against-easy = 対CPU・弱
stats-against-normal = 対CPU・中
stats-against-hard = 対CPU・強
stats-record = **{ $against }** { $games }戦{ $wins }勝
stats-details = 1ラウンド平均{ $average }点 · 上がって0点 { $zeroed }回 · 上がって2倍 { $doubled }回 · 連続出し最長{ $chain }枚
progress-title = **上達の記録**（直近{ $games }ゲーム）
progress-accuracy = 正確さ：{ $figures }
progress-par = パーとの差：{ $figures }
progress-figures = 最新 **{ $latest }**・平均 { $mean }
progress-key = 正確さは、最善かそれに近かった手の割合です。古いゲームから順に並んでいます。
progress-key-with-par = 折れ線は正確さ（最善かそれに近かった手の割合）です。棒はパーとの差で、少ないほど好成績です。古いゲームから順に並んでいます。
progress-first = 正確さは、最善かそれに近かった手の割合です。次のゲームを終えると、グラフが表示されます。
progress-pending = ⏳ 最近のゲームをふり返っています…
alt-progress = 直近{ $count }ゲームの正確さと、パーのあるゲームでのパーとの差を示したグラフ。数値は上の文章にあります。
alt-rating = 直近{ $count }ゲームのレーティングの推移を示したグラフ。
leaderboard-title = ### ランキング
leaderboard-line = { $place } **{ $name }** { $rating } · { $games }戦
leaderboard-provisional-title = **順位が付く前の人**
leaderboard-provisional = { $line } · 完走{ $full }/{ $needed }
leaderboard-empty = レーティング対象のゲームはまだありません。
leaderboard-footer = レーティングと、レート戦の対戦数です。
leaderboard-full-games = { $games }戦を完走すると順位が付きます。完走とは、自分と相手が1ラウンド以上プレイし、自分が最後まで残ったゲームです。
season-title = ### { $month } の月間順位
season-footer = この月のレート戦で上回った相手の割合（1,000点満点）。対戦数が少ないうちは500に近づけます。
season-champions = ### 🏆 { $month } の月間王者
exported = 1行が、1ゲームの1人分です。`kind` はレート戦・カジュアル・ひとり用の別、`place_reason` は順位が点数どおりでない理由です。
exported-in-part = 直近の{ $rows }件です。それより前の分は、月を選んで出力してください。
export-managers-only = 結果を出力できるのは「サーバー管理」権限のあるメンバーだけです。

## デイリー

daily-title = ### { $day } のデイリー
daily-review-opens = ふり返りとリプレイは、全員の期限が過ぎる <t:{ $time }:R> から `/デイリー` で見られます。
daily-score = { $total }点・パー{ $par }（{ $over }）
daily-place = { $place } **{ $name }** { $total }点（{ $over }）
daily-footer = ここでの参加は{ $players }人。パー（{ $par }点）はCPU・強の成績で、少ないほど好成績です。
daily-streak = 🔥 { $days }日連続
daily-streaks = 🔥 連続日数：{ $streaks }
daily-shared = 🃏 **{ $name }** の { $day } のデイリー
daily-today = 今日のデイリーを遊べます。
daily-once = このデイリーへの挑戦は1回だけです。次はサーバーの時刻（なければ UTC）で0時に始まります。
attempt-unfinished = 期限までに最後までプレイしなかったため、成績はありません。
attempt-called-off = この試合は中止されたため、結果はありません。
attempt-void = ボットがバックアップから復元され、配札を見た人がいる可能性があるため、この試合は無効です。連続記録は途切れません。
daily-left-over = 昨日のデイリーが途中です。<t:{ $time }:f> までに終えれば、成績と連続記録に入ります。
daily-resume = 昨日の続きを遊ぶ
daily-replay = { $day } のリプレイ

## チャレンジ

attempt-deadline = { $name }・期限 <t:{ $time }:f>
attempt-goal = { $name }・パー{ $par }点・期限 <t:{ $time }:f>
attempt-sealed = ほかの人の成績と、リプレイ・ふり返りは、結果が出てから見られます。
challenge-duel = { $host } 対 { $rival }
challenge-open = { $host } さんのチャレンジ
challenge-how-duel = 2人が同じ配札を、好きな時間にCPU相手に遊びます。失点の少ないほうが勝ちです。
challenge-how-open = 誰でも、同じ配札を好きな時間にCPU相手に遊べます。失点がいちばん少ない人の勝ちです。
challenge-until = ⏱️ 期限 <t:{ $time }:f>（<t:{ $time }:R>）
challenge-played = ✅ プレイ済み：{ $names }
challenge-playing = ▶️ プレイ中：{ $names }
challenge-terms = 挑戦は1回、ヒントなし。成績は終了まで非公開です。
challenge-by-clicks = ここでは、誰かがボタンを押したときにだけ、表示の更新と結果の投稿ができます。
challenge-posted = チャレンジを始めました。
challenge-begun = 次のチャレンジは、もう始まっています。
challenge-no-ping = チャレンジを始めました。1時間以内にすでに呼び出しているため、通知は送っていません。
challenge-one-duel = 2人の間には進行中の対戦があります。こちらから遊べます。
challenge-reminder = **{ $name }** は <t:{ $time }:R> に締め切ります。まだ終えていない人へのお知らせです。
challenge-declined = { $name } さんが断ったため、結果はありません。
challenge-withdrawn = 取り下げられたため、結果はありません。
challenge-taken-down = モデレーターが中止したため、結果はありません。
challenge-void = ボットがバックアップから復元され、配札を見た人がいる可能性があるため、このチャレンジは無効です。`/チャレンジ` で新しく始められます。
challenge-unseen = このサーバーでは、ボットのメッセージがあなたにしか見えないため、ほかの人にチャレンジが表示されません。グループDMでお試しください。
challenge-unfinished = ➖ **{ $name }** 未完了
challenge-one-played = 遊んだのが1人だけだったため、勝者はいません。
challenge-nobody-finished = 最後まで遊んだ人がいないため、勝者はいません。
compare-waits-duel = 成績は、2人とも終えるか <t:{ $time }:f> になるまで非公開です。
compare-waits-open = 成績は、期限（<t:{ $time }:f>）まで非公開です。
compare-par = ⛳ **パー** { $total }点
compare-parted = **{ $one } と { $other } の分かれ目**
compare-same = { $one } と { $other } は、同じ局面ではすべて同じ手を選びました。
compare-move = { $mark } **{ $name }**：{ $move }（勝率{ $chance }%）
compare-both-good = コーチの判定：どちらも良い手です。
compare-best = コーチの最善手：**{ $move }**。{ $reason }
compare-with = 比べる相手…
compare-footer = かっこ内は各ラウンドのパーとの差です。パーはCPU・強の成績で、少ないほど好成績です。

## 大会

tournament-name = 大会
tournament-games = { $games }試合
tournament-thread = { $name } · 第{ $game }試合 第{ $table }卓
tournament-opened = 参加受付を始めました。
tournament-starts = 開始は <t:{ $time }:F>（<t:{ $time }:R>）です。
tournament-waits = モデレーターが「開始」を押すと始まります。
draft-typed = 開始：「{ $starts }」
draft-zone = このサーバーにはタイムゾーンがまだありません。どのタイムゾーンの時刻ですか？
draft-city = 夏時間が異なることがあるため、いちばん近い都市を選んでください。
draft-west = その他（UTCより西）：今の時刻で選ぶ
draft-east = その他（UTCから東）：今の時刻で選ぶ
draft-hour = `{ $zone }` の何時に始めますか？
draft-confirm = この開始時刻でよろしいですか？ 確定するまで何も投稿しません。
draft-which-open = どの開始時刻ですか？ ボタンを押すと参加受付が始まります。
draft-which-move = どの開始時刻ですか？ ボタンを押すと変更し、参加者に通知します。
draft-reading = <t:{ $time }:F>（<t:{ $time }:R>）：`{ $zone }` の { $clock }
draft-saves-zone = `{ $zone }` はこのサーバーのタイムゾーンにもなり、日付や月の切り替わりに使われます。
draft-borrows-zone = `{ $zone }` はこの大会だけに使います。「サーバー管理」権限があれば `/設定 タイムゾーン:` で保存できます。
tournament-game = **第{ $game }試合**（全{ $games }試合）
tournament-break = **第{ $game }試合**は <t:{ $time }:R> に始まります。
tournament-short = 次の試合には2人必要です。「参加」が押されなければ <t:{ $time }:R> に終了します。
tournament-resume = モデレーターが「再開」を押すと、参加者は10分以内に試合を再開できます。押されなければ <t:{ $time }:R> に中止します。
tournament-resumed = 大会を再開しました。10分以内に再開しない卓は、結果なしで終了します。
tournament-finished = 🏆 最終順位
tournament-cancelled = 中止になりました。
tournament-how = 最大5人の卓に分かれ、メンションで通知されます。試合ごとに、順位に応じて卓を組み直します。
tournament-which = どの大会ですか？ 古い順に並んでいます。
tournament-moved = { $name } の開始は <t:{ $time }:F>（<t:{ $time }:R>）に変わりました。
tournament-missed-few = { $mention } { $name } は、参加者が2人に満たず始まりませんでした。集まったら「開始」を押すか、`/大会変更` で開始時刻を決め直してください。
tournament-missed-away = { $mention } { $name } は、ボットが止まっていたため始まりませんでした。「開始」を押すか、`/大会変更` で開始時刻を決め直してください。
tournament-points = 勝ち点は1位12、最下位0で、間は等分。同点は1位の回数、次に平均失点で決めます。
tournament-asleep = 💤 は「参加」を押すまで休みです。
tournament-podium = ## 🏆 { $name }
tournament-no-winner = 勝ち点を得た人がいないため、優勝者はいません。
tournament-called-off = { $name } は中止になりました。{ $mentions }
tournament-no-table = この大会で、いま対戦中のあなたの試合はありません。
tournament-your-table = あなたの卓は { $place } です。
refusal-tournament-text-channel = 大会やリーグ戦は、ボットを追加したサーバーの通常のテキストチャンネルで開いてください。
refusal-tournament-lacks = ここで大会を開くには、ボットに次の権限が必要です：**{ $permissions }**
trouble-no-permission = スレッドを作る、または書き込む権限がありません。
trouble-too-many-threads = サーバーのスレッド数が上限です。
trouble-no-thread = スレッドを作れませんでした。
trouble-in-panels = スレッドのない試合は、「自分の卓」から各自のパネルで行います。
trouble-deleted = 卓のスレッドが削除されました。
entered-sign-up = 参加を受け付けました。開始時に通知します。
entered-running = 次の試合から参加します。
entered-league = 次の試合から参加します。始まったら通知します。
withdrawn-sign-up = 参加を取り消しました。
withdrawn-running = 次の試合から休みになります。勝ち点は残り、「参加」で戻れます。
manage-remove = 参加者を除外…
manage-close = 長引いている試合を打ち切る…
manage-table = 第{ $number }卓
manage-edit = 名前や開始時刻は `/大会変更` で変更できます。
league-name = リーグ戦
league-days = 好きな時間に（1試合{ $days }日間）
league-ends = リーグ戦の終了は <t:{ $time }:F> です。
league-lasts = 開始から{ $days }日後に終了します。
league-how = 全員が各試合の同じ配札を、好きな時間に自分だけの画面でCPU相手に遊びます。試合の開始時に通知し、終えていない人には締め切り前にもう一度知らせます。
league-points = 勝ち点は、その試合で上回った参加者の割合（100点満点）で、締め切り後に付きます。遊ばなかった試合の勝ち点は0です。
league-open = 期限 <t:{ $time }:f>（<t:{ $time }:R>）・プレイ済み { $done }/{ $players }
league-opened = **{ $name }** の第{ $game }試合（全{ $games }試合）が始まりました。期限は <t:{ $time }:f> です。
league-reminder = **{ $name }** の第{ $game }試合（全{ $games }試合）は <t:{ $time }:R> に締め切ります。まだ終えていない人へのお知らせです。
league-go-on = この試合を締め切る
league-game = { $name } 第{ $game }試合
league-away = 第{ $games }試合は、期間の半分以上ボットが止まっていました。そのため、各自の上位{ $count }試合を合計します。
league-void = ボットがバックアップから復元され、配札を見た人がいる可能性があるため、第{ $games }試合は無効です。
league-over = リーグ戦は終了しました。最終順位は順位表のメッセージにあります。
league-line = { $name } { $total }点 → 勝ち点 **{ $points }**
league-missed = 成績なし：{ $count }人
league-no-result = 締め切られた試合はまだありません。

## できなかった理由

refusal-no-table = ここに該当する卓はありません。/イージーピージー で立てられます。
refusal-channel-taken = このチャンネルにはすでに卓があります。
refusal-closed = この卓は終了しています。
refusal-not-started = ゲームはまだ始まっていません。
refusal-already-started = ゲームはすでに始まっています。
refusal-not-finished = そのゲームは最後までプレイされていません。
refusal-no-moves = そのゲームでは1手も打っていないため、ふり返る手がありません。
refusal-table-full = 満席です（最大{ $most }人）。
refusal-too-few-players = 2人以上必要です。誰かの参加を待つか、CPUを追加してください。
refusal-no-computer = 外せるCPUがいません。
refusal-not-seated = この卓にあなたの席はありません。
refusal-target-not-seated = その人はこの卓に参加していません。
refusal-already-left = このゲームからはすでに退席しています。
refusal-unseated = モデレーターによる退席のため、席には戻れません。
refusal-barred = モデレーターによる退席のため、この卓には再参加できません。
refusal-host-only = この操作は卓のホスト（{ $host }）だけができます。
refusal-host-ends = 終了できるのは卓のホスト（{ $host }）かモデレーターだけです。
refusal-host-starts = 開始できるのは卓のホスト（{ $host }）だけです。このまま動きがなければ、<t:{ $time }:R>に代わりに開始できます。
refusal-moderator-only = この操作はモデレーター（「メッセージの管理」か「サーバー管理」権限）だけができます。
refusal-not-your-turn = あなたの番ではありません。
refusal-stale = ゲームが先に進んでいたため、今の操作は無効です。最新の状況を表示しています。
refusal-computer-plays = いまはCPUが代わりにプレイしています。
refusal-hints-off = この卓ではヒントがオフです。
refusal-hints-rated = レート戦ではヒントを使えません。
refusal-hints-banned = このサーバーではヒントがオフです。「サーバー管理」権限のある人が /設定 で変更できます。
refusal-not-alone = いまは勝ちで終えられません。あなたが残っていて、ほかの人が全員いないときだけ選べます。
refusal-not-idle = いまはゲームが止まっていないため、何も変更していません。
refusal-stopped = このゲームは中断中です。全員が「再開」を押すと続きます。
refusal-out-of-reach = このゲームのサーバーにつながらないため、いまは進められません。その間、持ち時間は減りません。
refusal-stayer-chooses = 残っているのは1人だけで、その人は勝ちで終えることができます。「続ける」が選ばれたら、席に戻れます。
refusal-not-stopped = 再開を待っている状態ではありません。
refusal-no-proposal = いまは提案できないか、すでに同意しています。
refusal-deal-played = この配札には、データを削除する前に挑戦済みです。
refusal-deal-void = ボットがバックアップから復元され、配札を見た人がいる可能性があるため、この日のデイリーは無効です。連続記録は途切れず、0時に次のデイリーが始まります。
refusal-already-seated = その人はすでにあなたの卓にいます。
refusal-already-invited = その人はすでに招待しています。
refusal-no-room-to-invite = 招待できません。空席がないか、その人はモデレーターによってこの卓から外されています。
refusal-invitation-over = その招待はすでに終了しています。
refusal-not-your-invitation = その招待は、ほかの人へのものです。
refusal-not-the-sender = 招待を取り消せるのは、送った本人だけです。
refusal-tournament-stopped = 大会は中断中です。先に「再開」を押してください。
refusal-changed = ちょうど卓の状況が変わったため、何もしていません。もう一度お試しください。
refusal-too-many-tables = すでに{ $most }卓に参加しています。どれかを終えるか退席してください。/ゲーム一覧 で一覧できます。
refusal-server-full = このサーバーの卓は上限の{ $most }卓に達しています。どれかが終わってからお試しください。
refusal-too-often = リクエストが多すぎます。1分ほど待ってからお試しください。
refusal-day-not-over = そのデイリーは、まだ遊べる地域があります。<t:{ $time }:R> に公開されます。
refusal-sealed = その配札は、まだ遊べる人がいます。リプレイとふり返りは、結果が出てから見られます。
refusal-shared = その結果はここでシェア済みです。
refusal-no-invitee = 招待できるのは、このチャンネルを見られる、自分以外のサーバーメンバーだけです。
refusal-no-member = そのゲームのサーバーに、あなたはもう参加していません。
refusal-not-invitable = その人は招待を受け付けていないため、何も投稿していません。
refusal-called-lately = 少し前に呼びかけたばかりです。次は <t:{ $time }:R> に呼べます。
refusal-called-already = 呼びかけは1つの卓につき1回、1人1日{ $most }回までです。
refusal-no-tournament = その大会は終了しています。
refusal-tournament-full = 満員です（最大{ $most }人）。
refusal-too-many-tournaments = このサーバーでは、すでに{ $most }つの大会が開かれています。
refusal-too-few-entrants = 大会には2人以上必要です。
refusal-not-entered = その人はこの大会に参加していません。
refusal-not-joined = あなたはこの大会に参加していません。
refusal-removed = モデレーターによって、この大会から除外されています。
refusal-own-game = ほかの人と対戦中のゲームでこの操作ができるのは、参加していないモデレーターだけです。/退席 はできます。
refusal-last-game = すでに最終試合が始まっています。
refusal-unreadable-time = 1つの日時として読めません。`21時`、`金曜20:00`、`12月31日20時`、`30分後` のように入力してください。タイムゾーンは `{ $zone }` です。
refusal-time-out-of-range = 今から{ $days }日以内に、その日時はありません。大会の開始はこの範囲で指定してください。タイムゾーンは `{ $zone }` です。
refusal-time-passed = その時刻は過ぎたため、何もしていません。もう一度コマンドを入力して、後の時刻を指定してください。
refusal-draft-lapsed = この確認は期限切れのため、何もしていません。まだ確定していなければ、もう一度コマンドを入力してください。
refusal-time-is-fixed = すでに始まっているため、変更できるのは名前だけです。
refusal-no-tournament-here = このチャンネルに開催中の大会はありません。
refusal-nothing-to-change = 新しい `名前` か `開始時刻` を指定してください。
refusal-league-length = リーグ戦では全員が同じラウンドを遊ぶため、長さは3ラウンドか5ラウンドにしてください。
refusal-league-days = `日数` を指定できるのは、ペースが「好きな時間に」のときだけです。
refusal-not-in-this-game = この試合には参加していません。順位表の「参加」で、次の試合から参加できます。
refusal-no-open-game = このリーグ戦に、いま遊べる試合はありません。
refusal-no-challenge = ここにそのチャレンジはありません。
refusal-nobody-to-challenge = ここにはほかに誰もいません。`/チャレンジ` はサーバーや友だちとのDMで使ってください。1人なら `/デイリー` を遊べます。
refusal-no-rival = 1対1のチャレンジには、自分以外の相手が必要です。
refusal-not-your-duel = これはほかの2人のチャレンジです。`/チャレンジ` で新しく始められます。
refusal-challenge-full = このチャレンジは満員です（最大{ $most }人）。
refusal-challenge-over = そのチャレンジは終了しています。
refusal-challenge-seen = 配札を見たあとは、最後までプレイするか、あきらめるかのどちらかです。
refusal-challenge-begun = すでに始めた人がいるため、取り下げられません。
refusal-not-your-challenge = 取り下げられるのは、チャレンジを作った本人か、参加していないモデレーターだけです。
refusal-too-many-own-challenges = あなたのチャレンジは、すでに{ $most }件開かれています。どれかが終わるまでお待ちください。
refusal-too-many-challenges = このサーバーでは、すでに{ $most }件のチャレンジが開かれています。
illegal-round-over = ラウンドは終了しています。
illegal-point-first = 先に矢印の向き（アップかダウン）を決めてください。
illegal-already-pointed = 向きはもう決まっています。変わるのはカードを引いたときだけです。
illegal-not-held = { $card }は手札にも、表向きの場札にもありません。
illegal-too-low = { $card }は小さすぎます。向きはアップで、{ $side }の台札は{ $value }です。
illegal-too-high = { $card }は大きすぎます。向きはダウンで、{ $side }の台札は{ $value }です。
illegal-other-pile = ボーナスで出せるのは、同じ{ $side }の台札だけです。
illegal-already-drawn = もう引きました。次はカードを1枚出してください。
illegal-draw-in-bonus = ボーナス中は引けません。続けて出すか、組を裏返すか、手番を終えてください。
illegal-no-bonus = 裏返す・手番を終えるは、同じ色を重ねたあとのボーナスでだけ選べます。
illegal-empty-stack = その組にはカードがありません。
unclear-unreadable = 手として読み取れません。`赤7 左`、`R7>L`、`引く`、`裏返す 1`、`終了` のように入力してください。
unclear-ambiguous = 読み方が複数あるため、まだ何もしていません。打ちたい手のボタンを押してください。
unclear-unsure = 1つの手として読み取れないため、まだ何もしていません。近い手はこちらです。
unclear-fits-nowhere = どちらの台札にも出せません。向きは{ $arrow }で、左は{ $left }、右は{ $right }です。
unclear-no-such-card = そのカードは手札にも、表向きの場札にもありません。
unclear-not-in-row = 自分の場札に、そのように裏返せる組はありません。
error-not-saved = 保存できなかったため、何も変更されていません。もう一度お試しください。続くときはボットの運営者に連絡してください。
error-damaged = ボットのデータベースが破損しているため、実行できませんでした。ボットの運営者に連絡してください。
error-table-damaged = この卓のデータが破損しているため、卓を保管しました。/イージーピージー で新しい卓を立てられます。ボットの運営者に連絡してください。
error-table-unreadable = この卓のデータを読み込めません。/イージーピージー で保管して、新しい卓を立てられます。このIDをボットの運営者に伝えてください：`{ $id }`
error-no-thread = スレッドを作成できませんでした。もう一度試すか、`スレッド: False` を選んでください。
error-automod = このサーバーの AutoMod がボットのメッセージをブロックしました。名前などが原因かもしれません。理由はサーバー管理者が AutoMod のアラートで確認できます。
error-unknown-control = このボタンは認識できないため、何も変更されていません。/手札 で現在の状況を確認できます。
error-unexpected = 申し訳ありません、ボット側で問題が起きました。繰り返すときは、このIDをボットの運営者に伝えてください：`{ $id }`

## /プレイ が理解する言葉

typed-red = 赤 赤色 あか レッド ハート
typed-yellow = 黄 黄色 きいろ イエロー 星
typed-green = 緑 緑色 みどり グリーン クローバー
typed-blue = 青 青色 あお ブルー しずく
typed-purple = 紫 紫色 むらさき パープル
typed-orange = 橙 橙色 だいだい オレンジ
typed-left = 左 左側 ひだり
typed-right = 右 右側 みぎ
typed-up = アップ 上 上向き うえ
typed-down = ダウン 下 下向き した
typed-play = 出す だす 出します 置く 置きます プレイ
typed-draw = 引く ひく ドロー 引きます 引いて ひきます
typed-flip = 裏返す うらがえす めくる フリップ 裏返します 裏返し めくります
typed-show = 表にする 表にします 表向きにする
typed-hide = 裏にする 裏にします 裏向きにする 伏せる
typed-end = 終了 終わり おわり 終える パス 終わる 終わります 終えます エンド
typed-point = 向ける
typed-stack = 組 組目 山
typed-row = 場札
typed-hand = 手札
typed-deck = 山札 山
typed-arrow = 矢印
typed-the = 自分の
typed-of = の
typed-object = を
typed-to = に へ
typed-from = から
typed-do = する します
typed-unsure = した うえ オーバー
typed-turn = 手番 ターン
typed-over = オーバー
typed-card = カード
typed-cards = 枚
typed-pile = 台札 場 山 捨て山
typed-numbers = 一 二 三 四 五 六 七 八 九 十

## ルール

rules-setup-title = ゲームの目的
rules-setup =
    点数は少ないほど良いゲームです。失点の合計が最も少ない人が勝ちます。
    - 自分だけが見られる**手札**が4枚、目の前の**場札**が2組あります。組は裏向きの1枚に表向きの1枚を重ねたもので、裏向きのカードは本人にも分かりません。
    - 中央には2つの**台札**と山札、スタートプレイヤーが向きを決める**矢印**があります。
    - カードは1〜10、色は4〜6色です：❤️ ⭐ 🍀 💧 🟪 🔶
rules-setup-alt = 山札、2つの台札、矢印。その下に4枚の手札と2組の場札。
rules-turn-title = 手番にすること
rules-turn =
    次のどちらかを行います。
    - **出す** 手札か表向きの場札を1枚、どちらかの台札に出します。⬆️ なら一番上のカード以上、⬇️ なら以下の数です。
    - **引く** 2枚引いて矢印の向きを逆にし、続けて1枚出します。いつでも選べますが、出せるカードがないときは必ず引きます。
rules-turn-alt = 5の上には、アップなら5と8、ダウンなら3と5を出せます。2枚引くと向きが逆になります。
rules-bonus-title = ボーナス
rules-bonus =
    台札と**同じ色**を重ねたら、次のどちらかができます（しなくてもかまいません）。
    - **続けて出す** 同じ台札にもう1枚。また同じ色なら、さらにボーナスです。
    - **裏返す** 場札の組を1つ裏返して手番を終えます。2枚の組は上下が入れ替わり、1枚だけなら表裏が変わります。

    裏向きのカードが表になるのは、裏返したときだけです。
rules-bonus-alt = 青3に青5、青8と重ねるたびにボーナス。赤9で終わります。裏返すと、表向きの10と下のカードが入れ替わります。
rules-scoring-title = 得点計算
rules-scoring =
    誰かの手札か場札がなくなると、すぐにラウンド終了です。
    - 手札の合計と、場札（裏向きを含む）の合計のうち、**大きいほう**が失点になります。
    - 上がった人は、ほかの全員より少なければ**0点**、そうでなければ**2倍**です。同点も2倍になります。

    ゲームは3か5ラウンド、または誰かが30点か50点に達したラウンドで終わります。合計が最も少ない人の勝ちで、同点なら最終ラウンドの失点が少ない人の勝ちです。
rules-scoring-alt = 手札6・場札11なら11点。これに対して7で上がると0点、12で上がると24点。
rules-details-title = 細かいルール
rules-details =
    - 最初のスタートプレイヤーは、表向きの場札の合計が最大の人です。次からは失点が最も多かった人、同点なら場札の合計が大きい人で、それも同じなら抽選です。
    - 山札が尽きたら、各台札の一番上を残して出されたカードをシャッフルします。
    - 表向きから裏向きになったカードは全員が知っているので、裏面の上か、かっこの中に表示されます。
    - ハウスルールの**のぞき見**では、自分の裏向きのカードを見られます。
rules-rulings-title = 裁定
rules-rulings =
    公開されているルールに書かれていない点は、次の**裁定**に従います。
    - 数は1〜10。2〜3人は ❤️ ⭐ 🍀 💧、4人は 🟪 を、5〜6人はさらに 🔶 を加えます。
    - 席順は抽選で、手番は矢印の向きに関係なくその順に回ります。
    - 山札を作り直すのは、カードが必要になったときです。出されたカードもなければ1枚か0枚だけ引き、向きは逆にします。
    - 引いたあとも出せるカードがなければ、手番は終わりです。
    - ラウンドはただちに終わるので、最後の1枚が同じ色でもボーナスはありません。
    - 「失点が最も多い」は、直前のラウンドの0点・2倍を適用したあとの点で比べます。
    - 最後まで同点なら、勝利を分かち合います。

    -# イージーピージーは Thomas Favreliere、Alex Fortineau、Simon Moulard の作品で、Blam! から出版されています。このボットは非公式です。
rules-commands-title = コマンド
rules-commands =
    - `/イージーピージー` 卓を立てる。`cpu人数: 1` でひとりでも遊べます
    - `/参加` `/開始` `/退席` 席に着く、始める、CPUに任せる
    - `/手札` 手札と打てる手を自分だけに表示
    - `/プレイ` `赤7 左` や `引く` と入力してプレイ
    - `/盤面` 盤面を一番下に出し直す
    - `/デイリー` 全員同じ配札で遊ぶ、日替わりの1戦
    - `/チャレンジ` 同じ配札で、好きな時間に競う
    - `/ゲーム一覧` `/大会` `/大会変更` 自分のゲームや卓を探す、大会やリーグ戦を開く・変更する
    - `/チュートリアル` `/ルール` 遊び方を覚える
    - `/リプレイ` `/戦績` `/ランキング` 記録を見る
    - `/終了` `/強制退席` `/設定` `/動作確認` ホスト・モデレーター用
    - `/個人設定` カードの表示、言語、通知を選ぶ
    - `/データ削除` ボットが保存しているあなたの情報を削除

## チュートリアル

tutorial-title = チュートリアル { $step }/{ $steps }
tutorial-press = 👉 **{ $move }** を押してください
tutorial-strayed = 本番ならそれも打てますが、ここでは **{ $move }** を押してください
tutorial-arrow = カードの数は失点になります。上の ✋ **手札**は自分だけが見られ、その下の**場札**は2枚が裏向きです。あなたがスタートプレイヤーなので、**矢印**の向きを決めましょう。
tutorial-play = アップのときは、台札の一番上と**同じか大きい数**を出します。出せるカードだけがボタンになります。
tutorial-row = 表向きの**場札**も出せます。大きい数は早めに手放しましょう。
tutorial-draw = どちらの台札も10で、出せるカードがありません。2枚**引く**と、向きも逆になります。
tutorial-match = 引いたら1枚出します。今度は**同じか小さい数**です。緑のボタンは台札と同じ色で、**ボーナス**が付きます。
tutorial-flip = ボーナスでは、続けて出すか、場札の**組**（重なった2枚、または残った1枚）を**裏返す**ことができます。裏向きのカードを表にする方法はこれだけです。
tutorial-prepare = 2でした。これなら安心です。手札にハートが4枚あるので、まず1枚出して足場を作りましょう。
tutorial-chain = ハートが一番上に残っています。同じ色を重ねて、**連続出し**を始めましょう。
tutorial-chain-on = 同じ色を重ねるたびに、同じ台札へもう1枚出せます。
tutorial-chain-last = もう1枚。これで1手番に3枚です。
tutorial-end-turn = 場札の2も出せますが、ボーナスは使わなくてもかまいません。2なら残しても安心です。
tutorial-go-out = 🏁 最後の手札を出すとラウンド終了で、場札が失点になります。単独最少なら**0点**、でなければ**2倍**。CPUの場札は裏向きが2枚あるので、勝算は十分です。
tutorial-done = **これで1ラウンドです。** 単独最少で上がったので0点でした。CPUが同点以下なら、2倍になるところでした。
    ゲームは通常3ラウンドです。**各ラウンドの失点を合計**し、最も少ない人が勝ちます。
demo-viewer = あなた
demo-others = ほかの人は自動でプレイ
demo-finish = 全試合を最後まで進める
demo-more = その他
demo-close = デモを終了
demo-hint = / でコマンドを入力します。ほかの人を座らせるには、上でその人に切り替えて「参加」を押します。

## Checkup

checkup-managers-only = 動作確認ができるのは、アプリの所有者と「サーバー管理」の権限を持つメンバーだけです。
checkup-running = 確認中です。見本がいくつか表示されます…
checkup-post = 動作確認の見本です。あとで削除されます。
checkup-post-edited = 動作確認の見本を編集しました ✏️ あとで削除されます。
checkup-ping = { $mention } 動作確認の通知です。
checkup-thread = イージーピージー動作確認
checkup-ask-faces = 次のカードは、文字ではなく数字入りの絵で表示されていますか？
checkup-ask-picture = このチャンネルに、✏️ の付いた投稿と盤面の画像が見えますか？
checkup-ask-ping = あなたへのメンションが、色付きで表示されていますか？
checkup-yes = はい
checkup-no = いいえ
checkup-expired = この動作確認は時間切れです。もう一度 `/動作確認` を実行してください。
checkup-sound = ### ✅ すべて正常です
checkup-sound-so-far = ### ✅ 確認できた項目はすべて正常です
checkup-faults = ### ❌ 直すところが { $count } 件あります
checkup-details = 正常 { $passed }、失敗 { $failed }、未確認 { $untried }。詳細は、不具合の報告に使えるファイルとボットのログにあります。名前・ID・秘密の情報は含みません。
checkup-heartbeat = ゲートウェイの往復: { $time }
check-answer = 非公開の応答
check-database = データベースへの書き込み
check-edit-private = その編集
check-follow-up = フォローアップへの置き換え
check-delete-private = 最初の応答の削除
check-edit-follow-up = フォローアップの編集
check-click = クリックされたメッセージの編集
check-faces = カードの絵
check-fullest = 最大のパネル
check-longest = 最長の文章
check-upload = インタラクショントークンでのアップロード
check-post = 画像付きの投稿
check-nonce = nonce による二重投稿の防止
check-edit-post = 投稿と画像の編集
check-delete = 投稿の削除
check-ping = メンション
check-thread = スレッドの作成
check-post-in-thread = スレッドへの投稿
check-close-thread = スレッドのアーカイブまたは削除
check-saw-faces = 目視: カードの絵
check-saw-picture = 目視: 画像
check-saw-ping = 目視: メンション
failed-answer = あなただけに見える返信を送れませんでした。
failed-database = データを保存できませんでした。
failed-edit-private = 非公開のメッセージを更新できませんでした。
failed-follow-up = 2通目の非公開メッセージを送れませんでした。
failed-delete-private = 古い非公開メッセージを消せませんでした。
failed-edit-follow-up = 2通目の非公開メッセージを更新できませんでした。
failed-click = ボタンを押したあと、メッセージを更新できませんでした。
failed-faces = カードが絵ではなく記号で表示されます。
failed-fullest = ボタンの多いパネルを表示できませんでした。
failed-longest = 大人数の大会の順位表を表示できませんでした。
failed-upload = 返信に画像を付けられませんでした。
failed-picture = メッセージに画像を付けられませんでした。
failed-post = このチャンネルに投稿できませんでした。
failed-nonce = 投稿の重複を防げませんでした。
failed-edit-post = 投稿を更新できませんでした。
failed-delete = 投稿を削除できませんでした。
failed-ping = あなたにメンションできませんでした。
failed-thread = スレッドを作れませんでした。
failed-post-in-thread = スレッドに書き込めませんでした。
failed-close-thread = 確認用のスレッドを閉じられませんでした。削除して構いません。
failed-saw-faces = カードの絵が見えませんでした。
failed-saw-picture = 盤面の画像が見えませんでした。
failed-saw-ping = メンションが見えませんでした。
untried-blocked = 失敗した項目を前提とする項目は、試していません。
untried-chat = 投稿・メンション・スレッドは試していません。ボットはこのチャットのメンバーではなく、操作への返信しかできないためです。
untried-no-threads = スレッドは試していません。スレッドを作るのは、サーバーの通常のテキストチャンネルだけです。
untried-threads-off = スレッドは試していません。サーバーの設定でオフになっていて、ここではボットに権限もないためです。大会は各自のパネルで行います。
untried-limited = スレッドは試していません。Discord が作成の回数を制限しているためです。数分後にもう一度試してください。
mend-permission = ボットに「{ $permission }」の権限がありません。「チャンネルの編集」→「権限」で、ボットのロールに許可してください。
mend-let-in = 権限は足りているようですが、Discord に拒否されました。プライベートスレッドではボットをメンションし、ボイスチャットでは「接続」を許可してください。
mend-invite = このサーバーにはコマンドだけが追加されていて、ボットはメンバーではありません。「サーバー管理」の権限を持つ人が追加できます。
mend-direct-message = プライバシー設定で、ボットからのダイレクトメッセージを許可してください。
mend-locked = このスレッドはロックされています。ロックを解除するか、別の場所で遊んでください。
mend-uploads = Discord がこのサーバーのアップロードを制限しています。解除まで盤面は文字になります。
mend-threads = アクティブなスレッドが多すぎます。いくつか閉じてください。
mend-filter = サーバーの AutoMod にブロックされました。ボットのロールを対象外にしてください。
mend-faces = 絵はアップロード中で、それまでは記号を使います。この状態が続く場合はボットのログを見てください。
mend-faces-refused = 少し前に Discord がカードの絵を拒否しました。ボットが自動で再試行するので、あとでもう一度確認してください。
mend-doubled = 2回投稿されました。異常終了のあとに投稿が重複することがあります。報告してください。
mend-again = Discord か回線の不調です。1分後にもう一度試してください。
mend-database = データベースに書き込めないため、手を受け付けられません。運用者はボットのログを確認してください。
mend-report = Discord の動作が想定と違います。報告してください。
mend-no-faces = Discord を再読み込みしてください。直らなければ個人設定で記号を選び、報告してください。
mend-no-picture = Discord のチャット設定で画像の表示をオンにしてください。直らなければ報告してください。
mend-no-ping = ボットをブロックや無視していないか確認してください。直らなければ報告してください。
