"""Two word lists that tell a ledger's vocabulary from people's names. Both are model-written."""

# Everyday words of ledgers, of Python's messages and of shape files. They identify nobody.
_COMMON = """
    a abono about above accept accepted access account accounts achat action active add added
    adjustment admin administrator af after again agent alert all allow allowed already amex
    amount an and android annual anonymous any api app application applied approval approve
    approved apr archive archived are argument array as ascending asset assigned at atm attempt
    attribute aud audit aug ausgabe auszahlung auth authorized auto automatic available awaiting
    back backend backlog backup bad balance bank base basic batch be been before begin being
    below between bezahlt big bij billing bis block blocked blue body bonus book booking books
    bool boolean bot both bought branch bronze browser btc bug build business busy but buy by
    bytes cache cad call called can cancel cancelado canceled cancellation cancelled cannot cap
    capture captured card cargo carte cash category change changed channel charge chargeback
    charged chat check checked checking checkout cheque chf chrome class clean clear cleared
    click client clock close closed closing cloud cluster cny code cold column com comment
    commission commit company complete completed compra config confirm confirmed conflict
    connect connected connection content conversion convert copy core correction cost could
    count coupon create created credit critical cron crédit csv currency current custom customer
    daily data database date datetime dauerauftrag day days dead debit debug dec december
    decimal declined default deferred degraded delayed delete deleted delivered delivery demo
    denied deny deploy deposit deposits descending description design desktop detail details dev
    development device dict digital dining direct disabled disconnected discount dispute
    disputed dividend division dkk do docker document does domestic done down download draft
    driver drop dropped due duplicate during débit dépôt each early east edge edit edited
    education einnahme einzahlung electronics else email empty enabled end ended ending
    engineering enterprise entertainment entgelt entry equity error errors estimated eth eur
    event events example examples exceeded exception exchange excludes executor exit expected
    expense expenses expired export external extra fail failed failure false fast fatal feature
    feb february fee fees fetch field fields file files filled final finance finished firefox
    first fix fixed fixturesmith flagged float folder food for forbidden foreign format found
    fraud free fri friday from frontend frozen fuel full fund funds gas gateway gbp gebucht
    gebühr general generated gesamt get gift git global gold good granted green groceries
    grocery group guest gutschrift haben had hadoop handled hardware has have hdfs head header
    health healthy held hello help hex hidden high history hive hkd hold home host hour hourly
    hours html http https id idle if ignored image implies import in inactive inbound incasso
    income incoming incomplete index info information initial input inr insert install
    insufficient insurance int integer interest internal international into invalid invariants
    investment invoice ios is iso issue issued it item items its ja january java jenkins job
    join jpy json jsonl jul july jun kartenzahlung kauf key keys kill killed kind kontostand
    koop label large last lastschrift late latest layout leave ledger left legal less level
    liabilities liability limit limited line lines link linux list listening literal live load
    loaded loan local localhost lock locked log logged login logout long loss lost low macos
    main maintenance major manager manual map mar march market marketing masked master
    mastercard match maximum media medium member memory merge merged message method minimum
    minor minute misfits missing mixed mobile mode modified mon monday money month monthly more
    mortgage move moved must my mysql name negative nein net network neutral never new next
    nginx night no nobody node nok non none normal north not note notes notice nov november now
    null number nzd object oct october of off offen office offline ok old on once one online
    only open opened opening operand operations operator option or order orders org other others
    oui our out outbound outgoing output over overboeking overdue owner package pagado page pago
    paid paiement parent partial partially pass passed password patch path pause paused pay
    payment payments payout paypal payroll pendiente pending per period permission person
    personal phone pickup plan planned platform platinum pln point portfolio positive post
    posted postgres power premium present preview price primary print priority private pro
    process processed processing prod product production profile profit progress project
    provider prélèvement public publish published pull purchase push put python quarterly query
    queue queued quota range rate reached read reader ready reason receipt receive received
    record records recurring red redeemed redis refresh refund refunded refused region regular
    reinvest reject rejected release released remote remove removed renewal renewed rent repeats
    replied reply report request requested required research reserved reset resolved response
    rest restart restaurant restaurants result resume retail retrait retry return returned
    reversal reversed review reviewed revoked reward right role rollback root row rows rule run
    runner running safari salary saldo sale sales sample sandbox sat saturday save saved savings
    schedule scheduled scheduler schema search second secondary secret security seen sek sell
    send sent sep sepa september server service services session set settings settled settlement
    setup sgd shape share shared shares shipped shipping shop shopping short should shutdown
    sign signed signup silver size skip skipped slow small social software sold solde soll some
    soon source south spark split staff stage staging staking stale standard standing start
    started starting state statement status step stock stop stopped storage store storniert
    storting str stream string stripe submit submitted subscription subtotal succeeded success
    successful sum summary summe sun sunday support supported suspended swap sync system table
    tag task tax taxes team temporary test testing tests text than that the then there this thu
    thursday ticket time timed timeout timestamp title to today todo together token too tool top
    totaal total totale totals trace trade training transaction transactions transfer
    transferencia transport travel trial true try tue tuesday tuple two type types ubuntu umsatz
    unassigned unauthorized unavailable under unexpected unique unit unknown unlimited unpaid
    unread unsupported until up update updated upgrade upload urgent url us usd use used user
    users utc utilities uuid valid value values variant variants venta vente verified verkauf
    verkoop version video view viewer virement visa visit void voided vom von wait waiting
    wallet warn warning was weak web webhook website wed wednesday week weekly were west when
    while windows wire with withdrawal withdrawals without won work worker working write writer
    wrong www yarn year yearly yellow yes you your zeitraum zero zinsen überweisung
"""
# Widespread given names that are seldom anything else.
_GIVEN_NAMES = """
    aaron abdul adam adrian ahmad ahmed aisha akira alan albert alberto alejandro alex alexander
    alexandra alexei ali alice alicia amanda amelia amir amit amy ana anders andre andrea
    andreas andrew andy angela anil anita ann anna anne anthony antonio arjun arthur ashley
    barbara ben benjamin beth betty bob brandon brenda brian bruce bruno camille carl carla
    carlos carmen carol caroline catherine charles charlie charlotte chen chloe chris christian
    christina christine christopher claire clara claudia cynthia dan dana daniel daniela dave
    david deborah deepak dennis diana diane diego dmitri donald donna dorothy douglas eduardo
    edward elena elizabeth ella emily emma eric erik erin ethan eva eve fatima felix fernando
    fiona francesca francesco francisco frank fred gabriel gary george giovanni giulia giuseppe
    grace greg gregory hannah hans harry hassan heather heidi helen helga henry hiroshi hugo ian
    ibrahim igor ingrid irina isabel isabella ivan jack jacob jacques james jane janet jason
    javier jean jeff jeffrey jennifer jens jeremy jerry jessica jim joan joao joe johann
    johannes john jon jonas jonathan jorge jose joseph josh joshua josé juan judith judy julia
    julian julie justin jürgen karen karl kate katherine kathleen katie keith kelly ken kenji
    kenneth kevin kim klaus kyle larry lars laura lauren lea lena leo leon liam linda lisa liz
    louis luca lucas lucia lucy luis lukas luke mallory manuel marco marcus margaret maria marie
    mario marta martha martin mary maría matt matteo matthew matthias megan mehmet mei melissa
    mia michael michel michelle miguel mike mohamed mohammed monica muhammad nancy natalia
    natalie natasha nathan nicholas nick nicolas nicole nina noah olga oliver olivia omar oscar
    pablo pamela paolo patricia patrick paul paula pedro peggy peter petra philip philippe
    pierre piotr priya rachel rafael rahul raj ralph ravi raymond rebecca ricardo richard rob
    robert roberto roger ronald rosa ruth ryan sabine sakura sam samantha samuel sandra sanjay
    sara sarah scott sean sebastian sergei sergio sharon simon sofia sophia sophie stefan
    stephanie stephen steve steven susan sven takashi tanya taro teresa thomas tim timothy tina
    tobias tom tony trent tyler ursula victor victoria vincent vladimir walter wei wendy william
    wolfgang yuki yusuf zoe
"""

COMMON = frozenset(_COMMON.split())
GIVEN_NAMES = frozenset(_GIVEN_NAMES.split())
