"""Word lists that tell a ledger's vocabulary from people's names. All are model-written."""

# Everyday words of ledgers, of Python's messages and of shape files. They identify nobody.
_EVERYDAY = """
    a abono abort about above absence absent academic accept accepted access accessories account
    accounting accounts achat acknowledge action activate active acute add added address adjust
    adjustment admin administrator admission adult advance advertising adyen af africa after
    afternoon again agent aggregate air airline alarm alcohol alert algebra all allergy allocate
    allow allowance allowed alpha already ambulance america amex amount an analysis analyst
    analytics analyze and android angry annual annually anonymous answer antivirus any api app
    apparel appeal appliance application applied apply appointment approval approve approved
    approver apr architect archive archived are area argument array arrival article as ascending
    asia assessment asset assign assigned assistant at atm attach attempt attendance attended
    attribute aud audio audit aug ausgabe auszahlung auth authorization authorize authorized
    auto automatic automotive available avatar average awaiting baby back backend backlog backup
    bad badge bakery balance bank banking bar base basic basket batch bathroom battery be beauty
    bed bedroom been before begin behavior behaviour being below benefit beta between beverage
    bezahlt bicycle bid big bij bike billing biology bis biweekly blank block blocked blue
    blueprint board body bonus book booking books bool boolean boot bot both bottle bought
    bounce box branch breach breached breakfast broadcast broken bronze browse browser btc
    budget buffer bug build building bulk bundle bus business busy but buy by bypass bytes cable
    cache cad cafe calendar call callback called camera campaign can canary cancel cancelado
    canceled cancellation cancelled cannot cap capacity capital capture captured car card
    cardiac care cargo carrier cart carte cash cashback catalog category center certificate
    chair change changed channel charge chargeback charged charity chart chat check checked
    checking checkout chemistry cheque chf childcare chrome chronic city claim class classic
    classify classroom clean cleaning clear cleared clerk click client clinic clock clone close
    closed closing clothing cloud cluster cny coach code coder codex coffee cold collect college
    column com comedy comfort comment commercial commission commit community company compile
    complaint complete completed compliance compra compute computer config confirm confirmed
    conflict connect connected connection consent console consult consultant consumer contact
    container content contract contractor control conversion convert cookie cooking copilot copy
    core corporate correction corrupt cosmetics cost could count coupon courier course coverage
    craft crash cream create created credit crime critic critical cron crypto crédit csv culture
    currency current custom customer cycle daily dairy damage dance dashboard data database date
    datetime dauerauftrag day daycare days deactivate dead deadline debit debt debug dec
    december decimal decline declined decode decor decrypt default defect deferred degraded
    delay delayed delete deleted delivered delivery delta demand demo denied dental dentist deny
    department departure deploy deposit deposits depot descending description design desk
    desktop destination detail details detention dev developer development device diagnosis dict
    diet digest digital diners dining dinner direct director directory disable disabled
    discharge discharged disconnect disconnected discount discover disk dismiss dispatch display
    dispute disputed dividend division dkk do docker document does domestic donation done dose
    down download draft drama drink driver drop dropped drug due duplicate during duty débit
    dépôt each early east economy edge edit edited editor editorial education einnahme
    einzahlung elective electric electricity electronics else email emea emergency employee
    empty enable enabled encode encrypt end ended ending endpoint energy engine engineer
    engineering english enqueue enrol enroll enter enterprise entertainment entgelt entry
    environment epsilon equal equipment equity error errors escalate escrow estimate estimated
    eth eur europe evaluate evening event events exam example examples exceeded excellent
    exception exchange excludes excused execute executor exempt exercise exit expected expense
    expenses experiment expire expired export express external extra extract facebook factory
    fail failed failure fair false family fare fashion fast fatal favorite feature feb february
    fee feedback fees female fetch fiction field fields file files filled film filter final
    finance finish finished firefox firewall first fitness fix fixed fixturesmith flag flagged
    flight float flush folder follow followup food for forbidden foreign form format fortnightly
    forward found fraud free freeze freight french fresh fri friday from frontend frozen fruit
    fuel full fund funds furniture gadget game gamma garden gas gateway gbp gebucht gebühr
    gemini general generate generated german gesamt get gift git global gold good goods google
    government graduate granted green groceries grocery group guest guide gutschrift gym
    gynecology haben had hadoop hair half handled happy hardware has have hdfs head header
    health healthy heartbeat heavy held hello help hex hidden high hire history hit hive hkd
    hold holiday home homework hospital host hot hotel hour hourly hours household housing html
    http https human hybrid id identity idle if ignore ignored image imaging implies import
    improvement in inactive inbound inbox incasso incident income incoming incomplete index
    individual info information init initial inpatient input inquiry inr insert inspect
    instagram install instant insufficient insurance int integer integration interest
    intermediate intern internal international interview into invalid invariants inventory
    investment invite invoice ios ipad iphone is iso issue issued it item items its ja january
    java jcb jenkins jewelry job join journal jpy json jsonl jul july jun junior kartenzahlung
    kauf key keys kill killed kind kitchen klarna kontostand koop lab label laboratory lamp
    landing language laptop large last lastschrift late latest launch laundry lawn layout
    learning lease leave lecture ledger left legal leisure less lesson letter level liabilities
    liability library license lifetime lighting limit limited line lines link linkedin linux
    liquidity list listen listening literal literature live load loaded loan local localhost
    lock locked log logged login logistics logout long lookup loss lost low lower loyalty lunch
    luxury machine macos maestro magazine mail main maintenance major male manage manager manual
    map mar march margin market marketing masked master mastercard match material maternity math
    maths maximum meal mechanic media medical medication medicine medium meeting member memory
    menu merchant merge merged message met method metric middle midterm migrate milk minimal
    minimum minor minute miscellaneous misfits mismatch miss missing mixed mobile mode moderate
    moderator modified modify mon monday money monitor month monthly more morning mortgage move
    moved movie mower mug music must mute my mysql name native negative neighbor neighbour nein
    net network neutral never new newborn news newsletter next nginx night no nobody node nok
    non none noreply normal north not note notes notice notification notify nov november now
    null number nursing nzd oauth object observation oceania oct october of off offen offer
    office offline ok old omit on onboard onboarding once one online only onsite open opened
    opening operand operations operator ops option optional or oral orange orchestrator order
    orders org organic origin other others oui our out outage outbound outdoor outgoing
    outpatient output over overboeking overdraft overdue overflow overtime overview owner
    pacific package pagado page pago paid paiement paper parcel parent parking parse partial
    partially partner pass passed passive password patch paternity path pause paused pay payable
    payment payments payout paypal payroll pediatric penalty pendiente pending pension per
    period permanent permission person personal personnel pet pharmacy phone photo physical
    pickup ping pipeline pixel plan planned planner platform platinum pln plumbing point policy
    poll poor portfolio positive post posted postgres power practice preference premium prepaid
    prepare prescription present prevention preview price primary print priority private pro
    problem procedure process processed processing prod product production professional profile
    profit program progress project promo promoter promotion property protocol provider
    provision proxy prélèvement public publish published pull purchase purge purple push put
    python quality quarantine quarterly query question queue queued quick quiet quiz quorum
    quota quote radio railway random range rate ratio reached read reader reading ready reason
    rebate reboot recall receipt receivable receive received recharge reconcile record records
    recover recovery recreation recurring red redeem redeemed redirect redis reference referer
    referral refresh refund refunded refused region register regular reinvest reject rejected
    relative release released religious reload remind reminder remote remove removed rename
    render renew renewal renewed rent rental reopen repair repay repeat repeats replace replay
    replica replied reply report repository request requested required research researcher
    reserved reset residential resignation resolve resolved resource response rest restart
    restaurant restaurants restore restrict result resume retail retire retirement retrait retry
    return returned revenue reversal reverse reversed revert review reviewed reviewer revoke
    revoked reward right risk robot role rollback room root rotate route routine row rows rule
    run runner running sad safari safe saint salary saldo sale sales saml sample san sandbox
    santa sao sat satisfied saturday save saved savings scale scan schedule scheduled scheduler
    schema school science score screen search seasonal seat second secondary secret secure
    security seen sek select sell semester seminar send senior sensor sent sep sepa september
    series server service services session set settings settle settled settlement setup
    severance severe sgd shape share shared shares shift shipment shipped shipping shirt shoe
    shop shopping short should shutdown sibling sick sign signal signed signin signup silver
    size skill skip skipped slack sleep slow small sms snack snapshot social software sold solde
    soll solved some soon source south spam spanish spark special specialist spend split sport
    spouse spring sso stable staff stage staging staking stale standard standby standing start
    started starter starting state statement station status step sticker stock stop stopped
    storage store storniert storting str stream string stripe student studies study submit
    submitted subscribe subscription subtotal succeeded success successful suite sum summarize
    summary summe sun sunday supplier supplies supply support supported surcharge surgery survey
    suspend suspended suspicious swap switch symptom sync system table tablet tag talk tardy
    target task tax taxes taxi tea teaching teal team tech technical technology telecom
    telehealth television template temporary term terminal terminate test tester testing tests
    text than that the theater theatre then therapy there this thread threshold throttle thu
    thursday ticket tier tiktok time timed timeout timestamp tip title to today todo together
    token toll too tool top topic topup totaal total totale totals touch tour toy trace trade
    traffic train training transaction transactions transfer transferencia transit translate
    transmit transport travel treatment triage trial trigger true truncate try tue tuesday
    tuition tuple tutorial twitter two type types ubuntu umsatz unable unassigned unauthorized
    unavailable unblock under undo unexcused unexpected unhealthy unionpay unique unit
    university unknown unlimited unlock unpaid unreachable unread unsolved unsubscribe
    unsupported until up update updated upgrade upload upper urgent url us usage usd use used
    user users utc utilities utility uuid vacation vaccine valid validate value values variant
    variants vegetable vehicle vendor venmo venta vente verified verify verkauf verkoop version
    video view viewer virement virtual visa vision visit voice voicemail void voided volume
    volunteer vom von vote voucher wage wait waiting walk wallet warehouse warm warn warning
    warranty was watch water weak web webhook website wed wednesday week weekend weekly welcome
    wellbeing wellness were west whatsapp when while wholesale widget windows wine wire wireless
    with withdraw withdrawal withdrawals without won work worker workflow working workshop write
    writer wrong www xfer yarn year yearly yellow yes you your youtube zeitraum zelle zero
    zinsen zone überweisung
"""
# Widespread given names and surnames that are seldom anything else.
_GIVEN_NAMES = """
    aaron abdul abdullah abigail adam aditya adrian adriana agnes agnieszka ahmad ahmed aisha
    akira alan albert alberto alejandro aleksandr alessandro alessia alex alexander alexandra
    alexei alexis ali alice alicia alison amanda amelia amina amir amit amy ana ananya anastasia
    anders andre andrea andreas andrew andrzej andy angela angelika anil anita ann anna anne
    annika anthony antoine antonio anya arjun arnaud arthur ashley astrid ayse barbara beatriz
    ben benjamin bernard bernd beth betty bianca birgit björn bob brandon brenda brian brigitte
    bruce bruno caitlin camille carl carla carlos carmen carol carolina caroline catherine
    cecilia charles charlie charlotte chen cheryl chiara chinedu chloe chris christian christina
    christine christoph christopher claire clara claudia claudio colin connor craig cristina
    cynthia dan dana daniel daniela daniele darren dave david debbie deborah deepak denise
    dennis derek diana diane diego dieter divya dmitri dmitriy dmitry dominic donald donna
    dorothy douglas dylan eduardo edward ekaterina eleanor elena elisa elizabeth ella emeka
    emilia emily emma emmanuel enrique eric erik erika erin esther ethan eva eve fabian fabio
    farah fatima federico felipe felix fernando fiona florian francesca francesco francisco
    francois frank françois fred gabriel gabriela gareth gary geoffrey george gerald giovanni
    giulia giuseppe gloria grace graham greg gregory guillaume gustavo hamza hannah hans harry
    haruto hassan heather heidi helen helena helga helmut henrik henry hiroshi hugo hussein ian
    ibrahim igor imran ines ingrid irina isaac isabel isabella isabelle ivan jack jacob
    jacqueline jacques jaime jakob jakub jamal james jamie jane janet janice jasmine jason
    javier jean jeff jeffrey jennie jennifer jenny jens jeremy jerry jesse jessica jim joan
    joanna joanne joao joe joel johann johannes john jon jonas jonathan jordi jorge jose josef
    joseph josh joshua josé joyce juan judith judy julia julian juliana julie julien justin
    jürgen kamal karen karin karina karl katarzyna kate katharina katherine kathleen kathryn
    katie katrin kavya keiko keith kelly ken kenji kenneth kerstin kevin khaled khalid kim klaus
    kristen kristina krzysztof kwabena kwame kyle lakshmi larry lars laura lauren laurent layla
    lea leah leila lena leo leon leonardo leticia liam linda lisa liz lorenzo louis louise luca
    lucas lucia lucy luis luisa lukas luke madeleine magdalena mahmoud malik mallory manoj
    manuel marc marcel marcin marco marcus marek margaret margarita maria mariam mariana marie
    marina mario markus marta martha martin martina mary maryam maría mateo mathieu matt matteo
    matthew matthias maurice maxime megan mehmet mei melanie melissa mia michael michel michele
    michelle miguel mike mikhail miriam mohamed mohammad mohammed monica monika muhammad mustafa
    nadia nancy naomi natalia natalie natasha nathan neha neil ngozi nicholas nick nicolas
    nicole nikhil nikita nikolai nils nina noah nora norbert oksana oleg olga oliver olivia
    olumide omar oscar owen pablo pamela paolo patricia patrick paul paula pavel pawel pedro
    peggy peter petra philip philippe pierre piotr pooja priya rachel rafael rahul raj rajesh
    ralph ramesh ramon raquel rashid ravi raymond rebecca renata ricardo richard rob robert
    roberto roger rohan rohit roland ronald rosa russell ruth ryan sabine sabrina sakura sam
    samantha samuel sandeep sandra sandro sanjay sara sarah satoshi scott sean sebastian sergei
    sergey sergio shannon sharon sheila shirley silvia simon simone siobhan sneha sofia sonia
    sophia sophie stefan stefano stephanie stephen steve steven stuart sunil suresh susan susana
    susanne sven svetlana sylvia takashi tamara tanya tariq taro tatiana teresa theresa thierry
    thomas tiffany tim timothy tina tobias todd tom tomasz tony tracy trent tyler ursula uwe
    valentina valerie vanessa veronica victor victoria vijay vikram viktor vincent vivian
    vladimir walter wei wendy werner william wolfgang xavier yasmin youssef yuki yusuf yvonne
    zachary zainab zoe александр алексей анастасия андрей анна владимир дмитрий екатерина елена
    иван ирина мария михаил наталья николай ольга павел петр пётр светлана сергей татьяна юлия
"""
_SURNAMES = """
    adams alvarez andersen anderson andersson bailey becker bennett bianchi campbell castillo
    chavez choi clark cohen collins cruz davies davis diaz dubois edwards esposito evans
    fernandez ferreira fischer garcia garcía gomez gonzalez gonzález gupta gutierrez hansen
    harris hernandez hoffmann huang hughes ivanov ivanova jansen jensen jimenez johansson
    johnson jones kaur kaya khan kobayashi kowalski kumar larsen lefebvre lewis lopez lópez
    martinez martínez meyer mitchell moore morales moreau morris mueller murphy müller nakamura
    nguyen nielsen novak nowak okafor oliveira olsen ortiz patel pereira perez petrov petrova
    pham phillips ramirez reddy reyes richter rivera roberts robinson rodriguez rogers romero
    rossi ruiz russo sanchez santos sato schmidt schneider schulz sharma silva singh smirnov
    smith souza stewart sullivan takahashi tanaka taylor thompson torres wagner wang watanabe
    weber williams wilson wright yamamoto yilmaz zhang zhao zhou
"""

# Who acts when no person does. Rules compare against these: `actor == "system"`.
_ROLES = """
    admin administrator agent anonymous api assistant auto automatic bot cron customer guest human
    nobody root scheduler self service staff system tool unassigned user webhook
"""

ROLES = frozenset(_ROLES.split())
EVERYDAY = frozenset(_EVERYDAY.split())
GIVEN_NAMES = frozenset(_GIVEN_NAMES.split())
NAMES = GIVEN_NAMES | frozenset(_SURNAMES.split())
