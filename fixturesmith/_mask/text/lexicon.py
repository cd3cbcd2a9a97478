"""Everyday words of ledgers, which identify nobody. The list is model-written.

Plurals and words with a common ending are left out, since `words.is_everyday` knows them.
"""

_EVERYDAY = """
    a abono abort about above absence absent academic accept access accessories account achat ack
    acknowledge action activate acute add address adjust admin administrator adult advance
    advertising adyen af africa after afternoon again agent aggregate air airline alarm alcohol
    alert algebra all allergy allocate allow allowance alpha already ambulance america amex amount
    an analysis analyst analyze and android angry annual annually answer antivirus any api app
    apparel appeal appliance apply approval approve approver apr architect are area array arrival
    article ascending asia asset assign assist assistant at atm attach attempt attendance attribute
    aud audio audit aug ausgabe auszahlung auth auto automatic avatar average awaiting baby back
    backend backlog backup bad badge bakery balance bank bar base basic basket batch bathroom
    battery be beat beauty bed bedroom been before begin behavior behaviour below benefit beta
    between beverage bezahlt bicycle bid big bij bike billing biology bis blank block blue blueprint
    board body bonus book bool boolean boot borrow bot both bottle bought bounce box branch breach
    breakfast broadcast broken bronze browse browser btc budget buffer bug build bulk bundle burn
    bus busy but buy by bypass bytes cable cache cad cafe calendar call callback camera campaign can
    canary cancel cancelado cannot cap capital capture car card cardiac care cargo carrier cart
    carte cash cashback catalog category center certificate chair change channel charge chargeback
    chart chat check checkout chemistry cheque chf childcare chrome chronic chunk city claim class
    classic classroom clean clear clerk click client clinic clock clone close closing clothing cloud
    cluster cny coach code coder codex coffee cold collect college column com comedy comfort
    commercial commit company compile complaint complete compliance compra compute computer config
    confirm conflict connect consent console consult consultant consumer contact container content
    contract contractor control convert cookie cooking cool copilot copy core corporate corrupt cost
    could count coupon courier course coverage craft crash cream create credit crime critic cron
    crypto crédit csv culture current custom customer cycle daily dairy damage dance dashboard data
    database date datetime dauerauftrag day daycare deactivate dead deadline debit debt debug dec
    december decimal decline decode decor decrypt default defect delay delete delivery delta demand
    demo dental dentist deny depart departure deploy deposit depot descending design desk desktop
    detail dev developer device diagnosis dict diet digest digital dine diners dining dinner direct
    director directory discharge disconnect discount discover disk dismiss dispatch display dispute
    dividend dkk do docker does domestic done dose down download draft drama draw drink driver drop
    drug dry due duplicate during duty débit dépôt each early east economy edge edit editor
    editorial einnahme einzahlung electric electronics else email emea employee empty enable encode
    encrypt end endpoint energy engine engineer english enqueue enrol enroll enter enterprise
    entgelt entry epsilon equal error escalate escrow estimate eth eur europe evaluate evening event
    exam example excellent exchange excludes execute executor exempt exercise exit expense expire
    export express external extra extract facebook factory fail failure fair false family fare
    fashion fast fatal favorite feature feb february fee feedback female fetch field file film
    filter final finance finish firefox firewall first fix fixturesmith flag flight float flush
    folder follow followup food for forbidden foreign form format forward foul found frame fraud
    free freeze freight french fresh fri friday from frontend frozen fruit fuel full fund furniture
    gadget game gamma garden gas gateway gbp gebucht gebühr gemini general generate german gesamt
    get gift git global goal gold good google graduate green groceries grocery group guest guide
    gutschrift gym haben had hadoop hair half happy hardware has have hdfs head header health
    healthy heartbeat heat heavy held hello help here hex hidden high hire history hit hive hkd hold
    holiday home homework hospital host hot hotel hour hourly household housing hover how html http
    human hybrid id idle if ignore image imaging implies import in inbound inbox incasso incident
    income incoming incomplete index individual info init initial inpatient input inquiry inr insert
    inspect instagram install instant insufficient insurance int integer interest intermediate
    intern internal international interview into invalid invariants inventory invite invoice ios
    ipad iphone is iso issue it item ja january java jcb jenkins jewelry job join journal jpy json
    jsonl jul july jun junior kartenzahlung kauf key kick kill kind kitchen klarna kontostand koop
    lab label laboratory lamp landing language lap laptop large last lastschrift late latest launch
    laundry lawn layout leaf learning lease leave lecture ledger left legal leisure lend less lesson
    letter level liabilities library license lifetime lighting limit line link linkedin linux list
    listen literal literature live load loan local localhost lock log login logout long lookup lose
    loss lost low lower loyalty lunch luxury machine macos maestro magazine mail main maintenance
    major maker male manage manager manual map mar march margin market master mastercard match
    material math maximum meal mechanic media medicine medium meeting member memory menu merchant
    merge message met meter method metric middle midterm migrate milk minimal minimum minor mint
    minute misfits mismatch miss mobile mode moderate moderator mon monday money monitor month
    monthly more morning mortgage move movie mower mug music must mute my mysql nack name neighbor
    neighbour nein net network neutral never new newborn newsletter next nginx night no nobody node
    nok non none noreply normal north not note notice nov november now null number nursing nzd oauth
    object oceania oct october of off offen offer office offline offpeak ok old omit on onboard once
    one online only onsite open operand operator ops option optional or oral orange orchestrator
    order org organic origin other oui our out outage outbound outdoor outgoing outpatient output
    over overboeking overdraft overdue overflow overtime overview owner pacific pack package pagado
    page pago paid paper parcel parent parking parse partial partially partner pass password patch
    path pause pay payout paypal payroll peak pediatric penalty pendiente pending per period
    permanent person personal personnel pet pharmacy phone photo pick pickup ping pipeline pixel
    plan planner platform platinum pln plumbing point policy poll pong poor portfolio post postgres
    power practice preference premium prepaid prepare present preview price primary print private
    pro probe problem procedure process prod product professional profile profit program progress
    project promo promoter property protocol provider proxy prélèvement public publish pull purchase
    purge purple push put python quarantine quarterly query queue quick quiet quiz quorum quota
    quote radio railway rain random range rate ratio read reader ready reason rebate reboot recall
    receipt recharge reconcile record recover recovery recurring red redeem redirect redis reference
    referer referral refresh refund region register regular reinvest reject release reload remind
    reminder remote remove rename render renew renewal rent rental reopen repair repay repeat
    replace replay replica reply report repository request research researcher reset residential
    resolve resource response rest restart restaurant restock restore restrict result resume retail
    retire retrait retry return revenue reversal reverse revert review reviewer revoke reward ride
    right risk robot role rollback room root rotate route routine row rule run runner running sad
    safari safe saint salary saldo sale saml sample san sandbox santa sao sat saturday save savings
    scale scan schedule scheduler schema school science score screen scroll search seasonal seat
    second secondary secret secure seen sek select sell semester seminar send senior sensor sent sep
    sepa september series server service set settings settle setup severance severe sgd shape share
    shift shirt shoe shop short should shrinkage shutdown sibling sick sign signal signin signup
    silver size skill skip slack sleep slow small sms snack snapshot social software sold solde soll
    some soon source south spam spanish spark special specialist spend split sport spouse spring sso
    stable staff stage staging stake staking stale standard standby standing start starter state
    status step sticker stock stocktake stop storage store storniert str stream stripe student
    studies study submit subscribe subtotal success suite sum summary summe sun sunday supplier
    supplies supply support surcharge surgery survey suspend swap sweep swipe switch symptom sync
    system table tablet tag takeaway taker talk tap tardy target task tax taxes taxi tea teaching
    teal team tech telecom telehealth template temporary term terminal terminate test tester text
    than that the theater theatre then therapy there this thread threshold throttle thu thursday
    ticket tier tiktok time timeout timestamp tip title to today todo together token toll too tool
    top topic topup totaal total totale touch tour toy trace trade traffic train transfer
    transferencia transit translate transmit transport travel triage trial trigger true truncate try
    tue tuesday tuple tutorial twitter two type ubuntu umsatz unable unblock under undo unhealthy
    unionpay unique unit unknown unload unlock unpaid unread unstake unsubscribe until up update
    upgrade upload upper urgent url us usage usd use used user utc utilities uuid vaccine valid
    validate value variant vehicle vendor venmo venta vente verkauf verkoop vest video view viewer
    virtual visa vision visit voice voicemail void volume volunteer vom von vote voucher wage wait
    wake walk wallet warehouse warm warn warranty was watch water we weak web webhook website wed
    wednesday week weekday weekend weekly welcome wellbeing were west wet what whatsapp when which
    while who wholesale why widget win wind windows wine wire with withdraw withdrawal without won
    work worker workflow workshop write writer wrong www xfer yarn year yearly yellow yes you your
    youtube zeitraum zelle zero zinsen zone überweisung
"""

EVERYDAY = frozenset(_EVERYDAY.split())
