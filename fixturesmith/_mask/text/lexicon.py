"""Word lists that tell a ledger's vocabulary from people's names. All are model-written."""

# Everyday words of ledgers, of Python's messages and of shape files. They identify nobody.
_EVERYDAY = """
    a abono abort about above absent accept accepted access accessories account accounting
    accounts achat acknowledge action activate active add added address adjust adjustment admin
    administrator adult advance advertising af after again agent aggregate air airline alarm
    alcohol alert all allocate allow allowance allowed already amex amount an analysis analytics
    analyze and android angry annual anonymous answer antivirus any api app apparel appeal
    appliance application applied apply approval approve approved apr archive archived are
    argument array as ascending asset assign assigned assistant at atm attach attempt attribute
    aud audio audit aug ausgabe auszahlung auth authorization authorize authorized auto
    automatic automotive available average awaiting baby back backend backlog backup bad badge
    bakery balance bank banking bar base basic basket batch be beauty been before begin being
    below benefit between beverage bezahlt bid big bij billing bis blank block blocked blue
    blueprint body bonus book booking books bool boolean boot bot both bought bounce branch
    breakfast broken bronze browser btc budget buffer bug build bulk bundle bus business busy
    but buy by bytes cache cad cafe calendar call called campaign can cancel cancelado canceled
    cancellation cancelled cannot cap capacity capital capture captured car card care cargo
    carrier cart carte cash cashback catalog category center certificate change changed channel
    charge chargeback charged charity chart chat check checked checking checkout cheque chf
    childcare chrome claim class classic classify clean clear cleared click client clinic clock
    clone close closed closing clothing cloud cluster cny code coffee cold collect column com
    comfort comment commercial commission commit company compile complete completed compliance
    compra compute config confirm confirmed conflict connect connected connection console
    consumer contact container content contract control conversion convert cookie copy core
    corporate correction corrupt cost could count coupon courier coverage crash create created
    credit critical cron crypto crédit csv currency current custom customer cycle daily damage
    dashboard data database date datetime dauerauftrag day days deactivate dead deadline debit
    debt debug dec december decimal decline declined decode decrypt default defect deferred
    degraded delay delayed delete deleted delivered delivery demand demo denied dental deny
    department deploy deposit deposits depot descending description design desk desktop
    destination detail details dev development device dict digest digital diners dining dinner
    direct directory disable disabled disconnect disconnected discount discover disk dismiss
    dispatch display dispute disputed dividend division dkk do docker document does domestic
    donation done down download draft drink driver drop dropped due duplicate during duty débit
    dépôt each early east economy edge edit edited editor education einnahme einzahlung electric
    electricity electronics else email emergency employee empty enable enabled encode encrypt
    end ended ending endpoint energy engine engineering enqueue enter enterprise entertainment
    entgelt entry environment equal equipment equity error errors escalate escrow estimate
    estimated eth eur evaluate evening event events example examples exceeded exception exchange
    excludes execute executor exit expected expense expenses expire expired export express
    external extra extract factory fail failed failure false family fare fashion fast fatal
    favorite feature feb february fee feedback fees female fetch field fields file files filled
    filter final finance finish finished firefox firewall first fitness fix fixed fixturesmith
    flag flagged flight float flush folder follow food for forbidden foreign form format forward
    found fraud free freeze freight fresh fri friday from frontend frozen fuel full fund funds
    furniture gadget game garden gas gateway gbp gebucht gebühr general generate generated
    gesamt get gift git global gold good goods government granted green groceries grocery group
    guest gutschrift gym haben had hadoop half handled happy hardware has have hdfs head header
    health healthy heartbeat heavy held hello help hex hidden high history hive hkd hold holiday
    home hospital host hotel hour hourly hours household housing html http https human id
    identity idle if ignore ignored image implies import in inactive inbound inbox incasso
    incident income incoming incomplete index individual info information init initial input
    inquiry inr insert inspect install instant insufficient insurance int integer integration
    interest internal international into invalid invariants inventory investment invite invoice
    ios is iso issue issued it item items its ja january java jcb jenkins job join journal jpy
    json jsonl jul july jun junior kartenzahlung kauf key keys kill killed kind kitchen
    kontostand koop label laptop large last lastschrift late latest launch layout lease leave
    ledger left legal leisure less level liabilities liability library license lifetime limit
    limited line lines link linux liquidity list listen listening literal live load loaded loan
    local localhost lock locked log logged login logout long lookup loss lost low loyalty lunch
    luxury machine macos maestro mail main maintenance major male manage manager manual map mar
    march margin market marketing masked master mastercard match material maximum meal media
    medical medium meeting member memory menu merchant merge merged message method metric
    migrate minimal minimum minor minute miscellaneous misfits mismatch missing mixed mobile
    mode moderate moderator modified modify mon monday money monitor month monthly more morning
    mortgage move moved movie music must mute my mysql name native negative nein net network
    neutral never new newsletter next nginx night no nobody node nok non none noreply normal
    north not note notes notice notify nov november now null number nzd oauth object oct october
    of off offen offer office offline ok old omit on once one online only open opened opening
    operand operations operator option or orange order orders org organic origin other others
    oui our out outage outbound outgoing output over overboeking overdraft overdue overflow
    overtime owner package pagado page pago paid paiement parcel parent parking parse partial
    partially partner pass passed passive password patch path pause paused pay payable payment
    payments payout paypal payroll penalty pendiente pending pension per period permanent
    permission person personal personnel pet pharmacy phone photo pickup ping pipeline plan
    planned platform platinum pln point policy poll poor portfolio positive post posted postgres
    power premium prepaid prepare present preview price primary print priority private pro
    process processed processing prod product production profile profit progress project promo
    promotion property protocol provider provision proxy prélèvement public publish published
    pull purchase purge purple push put python quality quarantine quarterly query question queue
    queued quick quiet quorum quota quote railway random range rate reached read reader ready
    reason rebate reboot receipt receivable receive received recharge reconcile record records
    recover recovery recurring red redeem redeemed redirect redis reference referer referral
    refresh refund refunded refused region register regular reinvest reject rejected release
    released reload remind reminder remote remove removed rename render renew renewal renewed
    rent rental reopen repair repay repeat repeats replace replay replica replied reply report
    request requested required research reserved reset residential resolve resolved resource
    response rest restart restaurant restaurants restore restrict result resume retail retire
    retrait retry return returned revenue reversal reverse reversed revert review reviewed
    revoke revoked reward right risk robot role rollback root rotate route routine row rows rule
    run runner running sad safari safe salary saldo sale sales saml sample sandbox sat saturday
    save saved savings scale scan schedule scheduled scheduler schema school score screen search
    seat second secondary secret secure security seen sek select sell send senior sensor sent
    sep sepa september server service services session set settings settle settled settlement
    setup severe sgd shape share shared shares shipment shipped shipping shop shopping short
    should shutdown sign signal signed signin signup silver size skip skipped sleep slow small
    snack snapshot social software sold solde soll solved some soon source south spam spark
    special spend split sport sso stable staff stage staging staking stale standard standby
    standing start started starting state statement station status step stock stop stopped
    storage store storniert storting str stream string stripe student submit submitted subscribe
    subscription subtotal succeeded success successful sum summarize summary summe sun sunday
    supplier supplies supply support supported surcharge survey suspend suspended suspicious
    swap switch sync system table tablet tag target task tax taxes taxi teal team technical
    technology telecom template temporary terminal terminate test testing tests text than that
    the then there this threshold throttle thu thursday ticket time timed timeout timestamp tip
    title to today todo together token toll too tool top topup totaal total totale totals touch
    toy trace trade traffic train training transaction transactions transfer transferencia
    transit translate transmit transport travel trial trigger true truncate try tue tuesday
    tuition tuple two type types ubuntu umsatz unable unassigned unauthorized unavailable
    unblock under undo unexpected unhealthy unionpay unique unit unknown unlimited unlock unpaid
    unreachable unread unsubscribe unsupported until up update updated upgrade upload urgent url
    us usage usd use used user users utc utilities utility uuid vacation valid validate value
    values variant variants vehicle vendor venta vente verified verify verkauf verkoop version
    video view viewer virement virtual visa visit voice void voided volume vom von vote voucher
    wage wait waiting wallet warehouse warn warning warranty was watch water weak web webhook
    website wed wednesday week weekend weekly welcome were west when while wholesale widget
    windows wire with withdraw withdrawal withdrawals without won work worker workflow working
    write writer wrong www yarn year yearly yellow yes you your zeitraum zero zinsen überweisung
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

# Who acts when no person does. Rules compare against these: `actor == "system"`.
_ROLES = """
    admin administrator agent anonymous api assistant auto automatic bot cron customer guest human
    nobody root scheduler self service staff system tool unassigned user webhook
"""

ROLES = frozenset(_ROLES.split())
EVERYDAY = frozenset(_EVERYDAY.split())
GIVEN_NAMES = frozenset(_GIVEN_NAMES.split())
