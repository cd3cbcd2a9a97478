"""Everyday words of ledgers, which identify nobody. The list is model-written."""

_EVERYDAY = """
    a abono abort about above absence absent academic accept accepted access accessories account
    accounting accounts achat ack acknowledge action activate active acute add added address
    adjust adjustment admin administrator admission adult advance advertising adyen af africa
    after afternoon again agent aggregate air airline alarm alcohol alert algebra all allergy
    allocate allow allowance allowed alpha already ambulance america amex amount an analysis
    analyst analytics analyze and android angry annual annually anonymous answer antivirus any
    api app apparel appeal appliance application applied apply appointment approval approve
    approved approver apr architect archive archived are area argument array arrival arrive
    article as ascending asia assessment asset assign assigned assist assistant at atm attach
    attempt attendance attended attribute aud audio audit aug ausgabe auszahlung auth
    authorization authorize authorized auto automatic automotive available avatar average
    awaiting baby back backend backlog backup bad badge bakery balance bank banking bar base
    basic basket batch bathroom battery be beat beauty bed bedroom been before begin behavior
    behaviour being below benefit beta between beverage bezahlt bicycle bid big bij bike billing
    biology bis biweekly blank block blocked blue blueprint board body bonus book booking books
    bool boolean boot borrow bot both bottle bought bounce box branch breach breached breakfast
    broadcast broken bronze browse browser btc budget buffer bug build building bulk bundle burn
    bus business busy but buy by bypass bytes cable cache cad cafe calendar call callback called
    camera campaign can canary cancel cancelado canceled cancellation cancelled cannot cap
    capacity capital capture captured car card cardiac care cargo carrier cart carte cash
    cashback catalog category center certificate chair change changed channel charge chargeback
    charged charity chart chat check checked checking checkout chemistry cheque chf childcare
    chrome chronic chunk city claim class classic classify classroom clean cleaning clear
    cleared clerk click client clinic clock clone close closed closing clothing cloud cluster
    cny coach code coder codex coffee cold collect college column com comedy comfort comment
    commercial commission commit community company compile complaint complete completed
    compliance compra compute computer config confirm confirmed conflict connect connected
    connection consent console consult consultant consumer contact container content contract
    contractor control conversion convert cookie cooking cool copilot copy core corporate
    correction corrupt cosmetics cost could count coupon courier course coverage craft crash
    cream create created credit crime critic critical cron crypto crédit csv culture currency
    current custom customer cycle daily dairy damage dance dashboard data database date datetime
    dauerauftrag day daycare days deactivate dead deadline debit debt debug dec december decimal
    decline declined decode decor decrypt default defect deferred degraded delay delayed delete
    deleted delivered delivery delta demand demo denied dental dentist deny depart department
    departure deploy deposit deposits depot descending description design desk desktop
    destination detail details detention dev developer development device diagnosis dict diet
    digest digital dine diners dining dinner direct director directory disable disabled
    discharge discharged disconnect disconnected discount discover disk dismiss dispatch display
    dispute disputed dividend division dkk do docker document does domestic donation done dose
    down download draft drama draw drink driver drop dropped drug dry due duplicate during duty
    débit dépôt each early east economy edge edit edited editor editorial education einnahme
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
    forward foul found frame fraud free freeze freight french fresh fri friday from frontend
    frozen fruit fuel full fund funds furniture gadget game gamma garden gas gateway gbp gebucht
    gebühr gemini general generate generated german gesamt get gift git global goal gold good
    goods google government graduate granted green groceries grocery group guest guide
    gutschrift gym gynecology haben had hadoop hair half handled happy hardware has have hdfs
    head header health healthy heartbeat heat heavy held hello help here hex hidden high hire
    history hit hive hkd hold holiday home homework hospital host hot hotel hour hourly hours
    household housing hover how html http https human hybrid id identity idle if ignore ignored
    image imaging implies import impression improvement in inactive inbound inbox incasso
    incident income incoming incomplete index individual info information init initial inpatient
    input inquiry inr insert inspect instagram install instant insufficient insurance int
    integer integration interest intermediate intern internal international interview into
    invalid invariants inventory investment invite invoice ios ipad iphone is iso issue issued
    it item items its ja january java jcb jenkins jewelry job join journal jpy json jsonl jul
    july jun junior kartenzahlung kauf key keys kick kill killed kind kitchen klarna kontostand
    koop lab label laboratory lamp landing language lap laptop large last lastschrift late
    latest launch laundry lawn layout leaf learning lease leave lecture ledger left legal
    leisure lend less lesson letter level liabilities liability library license lifetime
    lighting limit limited line lines link linkedin linux liquidity list listen listening
    literal literature live load loaded loan local localhost lock locked log logged login
    logistics logout long lookup lose loss lost low lower loyalty lunch luxury machine macos
    maestro magazine mail main maintenance major maker male manage manager manual map mar march
    margin market marketing masked master mastercard match material maternity math maths maximum
    meal mechanic media medical medication medicine medium meeting member memory menu merchant
    merge merged message met meter method metric middle midterm migrate milk minimal minimum
    minor mint minute miscellaneous misfits mismatch miss missing mixed mobile mode moderate
    moderator modified modify mon monday money monitor month monthly more morning mortgage move
    moved movie mower mug music must mute my mysql nack name native negative neighbor neighbour
    nein net network neutral never new newborn news newsletter next nginx night no nobody node
    nok non none noreply normal north not note notes notice notification notify nov november now
    null number nursing nzd oauth object observation oceania oct october of off offen offer
    office offline offpeak ok old omit on onboard onboarding once one online only onsite open
    opened opening operand operations operator ops option optional or oral orange orchestrator
    order orders org organic origin other others oui our out outage outbound outdoor outgoing
    outpatient output over overboeking overdraft overdue overflow overtime overview owner
    pacific pack package pagado page pago paid paiement paper parcel parent parking parse
    partial partially partner pass passed passive password patch paternity path pause paused pay
    payable payment payments payout paypal payroll peak pediatric penalty pendiente pending
    pension per period permanent permission person personal personnel pet pharmacy phone photo
    physical pick pickup ping pipeline pixel plan planned planner platform platinum pln plumbing
    point policy poll pong poor portfolio positive post posted postgres power practice
    preference premium prepaid prepare prescription present prevention preview price primary
    print priority private pro probe problem procedure process processed processing prod product
    production professional profile profit program progress project promo promoter promotion
    property protocol provider provision proxy prélèvement public publish published pull
    purchase purge purple push put python quality quarantine quarterly query question queue
    queued quick quiet quiz quorum quota quote radio railway rain random range rate ratio
    reached read reader reading ready reason rebate reboot recall receipt receivable receive
    received recharge reconcile record records recover recovery recreation recurring red redeem
    redeemed redirect redis reference referer referral refresh refund refunded refused region
    register regular reinvest reject rejected relative release released religious reload remind
    reminder remote remove removed rename render renew renewal renewed rent rental reopen repair
    repay repeat repeats replace replay replica replied reply report repository request
    requested required research researcher reserved reset residential resignation resolve
    resolved resource response rest restart restaurant restaurants restock restore restrict
    result resume retail retire retirement retrait retry return returned revenue reversal
    reverse reversed revert review reviewed reviewer revoke revoked reward ride right risk robot
    role rollback room root rotate route routine row rows rule run runner running sad safari
    safe saint salary saldo sale sales saml sample san sandbox santa sao sat satisfied saturday
    save saved savings scale scan schedule scheduled scheduler schema school science score
    screen scroll search seasonal seat second secondary secret secure security seen sek select
    sell semester seminar send senior sensor sent sep sepa september series server service
    services session set settings settle settled settlement setup severance severe sgd shape
    share shared shares shift shipment shipped shipping shirt shoe shop shopping short should
    shrinkage shutdown sibling sick sign signal signed signin signup silver size skill skip
    skipped slack sleep slow small sms snack snapshot social software sold solde soll solved
    some soon source south spam spanish spark special specialist spend split sport spouse spring
    sso stable staff stage staging stake staking stale standard standby standing start started
    starter starting state statement station status step sticker stock stocktake stop stopped
    storage store storniert storting str stream string stripe student studies study submit
    submitted subscribe subscription subtotal succeeded success successful suite sum summarize
    summary summe sun sunday supplier supplies supply support supported surcharge surgery survey
    suspend suspended suspicious swap sweep swipe switch symptom sync system table tablet tag
    takeaway taker talk tap tardy target task tax taxes taxi tea teaching teal team tech
    technical technology telecom telehealth television template temporary term terminal
    terminate test tester testing tests text than that the theater theatre then therapy there
    this thread threshold throttle thu thursday ticket tier tiktok time timed timeout timestamp
    tip title to today todo together token toll too tool top topic topup totaal total totale
    totals touch tour toy trace trade traffic train training transaction transactions transfer
    transferencia transit translate transmit transport travel treatment triage trial trigger
    true truncate try tue tuesday tuition tuple tutorial twitter two type types ubuntu umsatz
    unable unassigned unauthorized unavailable unblock under undo unexcused unexpected unhealthy
    unionpay unique unit university unknown unlimited unload unlock unpaid unreachable unread
    unsolved unstake unsubscribe unsupported until up update updated upgrade upload upper urgent
    url us usage usd use used user users utc utilities utility uuid vacation vaccine valid
    validate value values variant variants vegetable vehicle vendor venmo venta vente verified
    verify verkauf verkoop version vest video view viewer virement virtual visa vision visit
    voice voicemail void voided volume volunteer vom von vote voucher wage wait waiting wake
    walk wallet warehouse warm warn warning warranty was watch water we weak web webhook website
    wed wednesday week weekday weekend weekly welcome wellbeing wellness were west wet what
    whatsapp when which while who wholesale why widget win wind windows wine wire wireless with
    withdraw withdrawal withdrawals without won work worker workflow working workshop write
    writer wrong www xfer yarn year yearly yellow yes you your youtube zeitraum zelle zero
    zinsen zone überweisung
"""

EVERYDAY = frozenset(_EVERYDAY.split())
