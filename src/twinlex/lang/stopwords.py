"""Function words, which are never worth suggesting or searching for.

The lists are model-written. They leave out whatever is also a technical term of that language: Laut, Mittel, Weg
and Soll in German; can, die, mine, well, still and via in English.
"""

_GERMAN = """
    ab aber abermals all alle allein allem allen aller allerdings alles allzu als also am an andere anderem anderen
    anderer andererseits anderes andern anders anhand ans anstatt anstelle auch auf aufgrund aufs aus ausser ausserdem
    ausserhalb außer außerdem außerhalb bald bei beide beidem beiden beider beides beim beispielsweise bereits besonders
    bevor beziehungsweise bezüglich bin bis bisher bislang bist bloss bloß bzw ca da dabei dadurch dafür dagegen daher
    dahin damals damit danach daneben dann daran darauf daraufhin daraus darf darfst darin darum darunter darüber das
    dass dasselbe davon davor dazu dazwischen daß dein deine deinem deinen deiner deines dem demnach demselben den denen
    denn dennoch denselben der derart deren derer derjenige derjenigen derselbe derselben des deshalb desselben dessen
    desto deswegen dich die diejenige diejenigen dies diese dieselbe dieselben diesem diesen dieser dieses dir doch dort
    dorthin du durch durchaus durfte durften dürfen dürfte dürften eben ebenfalls ebenso ehe eher eigentlich ein
    einander eine einem einen einer einerseits eines einige einigem einigen einiger einiges einmal entweder er erst es
    etc etliche etwa etwas euch euer eure eurem euren eurer eures evtl falls fast ferner folglich freilich für fürs ganz
    gar gegen gegenüber gehabt gemäss gemäß gewesen geworden ggf gleichwohl hab habe haben habt hast hat hatte hatten
    her hier hieran hierauf hieraus hierbei hierdurch hierfür hierin hiermit hiervon hierzu hin hinaus hingegen
    hinsichtlich hinter hätte hätten ich ihm ihn ihnen ihr ihre ihrem ihren ihrer ihres im immer immerhin in indem indes
    indessen infolge infolgedessen innerhalb ins insbesondere insofern inzwischen irgend irgendein irgendeine
    irgendeinem irgendeinen irgendeiner irgendwie irgendwo ist ja je jede jedem jeden jedenfalls jeder jedes jedoch
    jemals jemand jene jenem jenen jener jenes jetzt jeweils kann kannst kaum kein keine keinem keinen keiner keines
    keineswegs konnte konnten können könnt könnte könnten lediglich letztere letzterem letzteren letzterer letzteres mag
    mal man manche manchem manchen mancher manches manchmal mehr mehrere mehreren mehrerer mein meine meinem meinen
    meiner meines meist meisten meistens mich mir mit miteinander mithilfe mithin mittels mittelst muss musst musste
    mussten muß mußt mußte mußten möchte möchten möge mögen müssen müsste müssten müßte müßten nach nachdem neben nebst
    nein nicht nichts nie niemals niemand noch nun nunmehr nur nämlich ob obgleich obschon obwohl oder oft ohne ohnehin
    per pro schliesslich schließlich schon sehr sei seid seien sein seine seinem seinen seiner seines seit seitdem
    selbst sich sie sind so sobald sodann sodass sodaß sofern sogar solange solch solche solchem solchen solcher solches
    sollen sollst sollte sollten somit sondern sonst soweit sowie sowohl statt stattdessen stets trotz trotzdem um ums
    umso und uns unser unsere unserem unseren unserer unseres unter usw vgl viel viele vielem vielen vieler vieles
    vielleicht vielmehr vom von vor vorher wann war ward waren warum was weder wegen weil welch welche welchem welchen
    welcher welches wem wen wenig wenige wenigen weniger wenigstens wenn wer werde werden werdet weshalb wessen wie
    wieder wiederum wieso will wir wird wirst wo wobei wodurch wofür woher wohin wohl wollen wollte wollten womit woran
    worauf woraus worden worin wovon wozu wurde wurden während wäre wären würde würden zu zudem zugleich zum zumal
    zumindest zunächst zur zuvor zwar zwischen über überall überdies überhaupt übrigens
"""

_ENGLISH = """
    a about above accordingly across actually after afterwards again against albeit all almost alone along alongside
    already also although always am amid among amongst an and another any anybody anyhow anyone anything anyway anywhere
    are aren around as at be became because become becomes becoming been before beforehand behind being below beneath
    beside besides between beyond both but by cannot consequently could couldn despite did didn do does doesn doing don
    done during each eg either else elsewhere enough especially etc even ever every everybody everyone everything
    everywhere except few fewer for from further furthermore had hadn has hasn have haven having he hence her here
    hereby herein hers herself him himself his how however i ie if in indeed instead into is isn it its itself just
    least less likewise ll many may maybe me meanwhile merely might more moreover most mostly much must my myself namely
    neither never nevertheless no nobody none nonetheless nor not nothing now nowhere of often on once one ones only
    onto or other others otherwise ought our ours ourselves out over own per perhaps quite rather really same several
    shall she should shouldn since so some somebody somehow someone something sometimes somewhat somewhere soon such
    than that the their theirs them themselves then thence there thereafter thereby therefore therein thereof thereon
    thereto thereupon these they this those though through throughout thus to together too toward towards under unless
    unlike until unto up upon us usually ve very viz vs was wasn we were weren what whatever when whence whenever where
    whereas whereby wherein whereupon wherever whether which whichever while whilst who whoever whom whose why will with
    within without won would wouldn yes yet you your yours yourself yourselves
"""

_STOPWORDS = {"de": frozenset(_GERMAN.split()), "en": frozenset(_ENGLISH.split())}


def stopwords(language: str) -> frozenset[str]:
    """The function words of a language as lower-case keys. Empty for any but German and English."""
    return _STOPWORDS.get(language, frozenset())
