"""Words that carry grammar and manner, not subject."""

import unicodedata
from functools import cache

# The published English lists drop subjects too ("computer", "fire", "research"), so this is ours.
_ENGLISH = """
a an the this that these those some any each every either neither no none all both few fewer many
much more most less least several such other others another same own enough lot lots
i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
she her hers herself it its itself they them their theirs themselves one ones oneself
anybody anyone anything anywhere anyhow anyway anyways anymore everybody everyone everything
everywhere nobody nothing nowhere somebody someone something somewhere somehow sometime sometimes
somewhat who whom whose whoever which whichever what whatever when whenever where wherever whereas
whereby wherein why how however whether
about above across after against along alongside amid among amongst around as at before behind
below beneath beside besides between beyond by despite down during except for from in inside into
like near of off on onto out outside over past per since than through throughout till til to toward
towards under underneath unlike until unto up upon versus vs via with within without
and but or nor so yet because although though unless while whilst if else once hence thus therefore
thereby therein thereof moreover furthermore nevertheless nonetheless otherwise meanwhile instead
accordingly consequently namely
am is are was were be been being have has had having do does did doing done can cannot could may
might must shall should will would ought
get gets got gotten getting go goes going gone went let lets make makes made making say says said
saying seem seems seemed become becomes became
not never ever always often usually seldom rarely again already almost also just only even still
too very quite rather really pretty fairly actually basically certainly definitely especially
particularly probably possibly perhaps maybe indeed simply merely mostly mainly nearly totally
completely entirely exactly apparently obviously generally here there now then soon later ago away
back far further together well
yes yeah yep nope ok okay oh ah eh um uh hmm hey hi please thanks etc eg ie
two three four five six seven eight nine ten first second last next thing things stuff way
gonna wanna gotta kinda sorta im ive dont doesnt didnt cant couldnt wouldnt shouldnt wont isnt arent
wasnt werent havent hasnt hadnt thats theres whats youre theyre
i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's he'd he'll she's she'd
she'll it's it'd it'll they're they've they'd they'll that's that'd that'll there's there'd there'll
here's who's who'd who'll what's where's when's why's how's let's one's someone's everyone's
anyone's ain't isn't aren't wasn't weren't haven't hasn't hadn't don't doesn't didn't can't couldn't
won't wouldn't shan't shouldn't mustn't needn't could've would've should've might've must've
"""
ENGLISH = tuple(dict.fromkeys(_ENGLISH.split()))

# Very common in other languages, and no English word: a post with one may be partly in another.
_FOREIGN = """und nicht ich das ist les des une est dans pour sur avec c'est que los las del una por
porque muy para che della não uma het een niet och att ikke jest się että bir untuk"""
FOREIGN_SIGNS = tuple(_FOREIGN.split())

# What the stopwords-iso collection lacks: whole languages, pronouns, endings, Traditional Chinese.
_OURS = {
    "el": """είναι είμαι είσαι είμαστε είστε ήταν έχω έχει έχουν έχουμε είχε είχα από ότι όταν όπως
        όμως αυτό αυτή αυτός αυτά αυτές αυτοί αυτόν αυτού αυτών εγώ εσύ εμείς εσείς μία ένα ένας
        έναν ενός μιας αλλά επίσης πολύ μόνο εδώ εκεί τώρα γιατί μετά κατά μέσα πάνω χωρίς όλα όλοι
        κάθε κάτι οποίο οποία οποίος μπορεί πρέπει ακόμα ήδη τις τους στα στις στους μας σας σου""",
    "hi": """मैं मैंने मुझे मुझको मुझसे मेरा मेरी मेरे हम हमें हमने हमारा हमारी हमारे तुम तुम्हें तुमने
        तुम्हारा तुम्हारी तुम्हारे आपका आपकी आपके आपको आपने उसका उसकी उसने उसमें उन्होंने हूँ हूं थीं रही
        गई गए गयी होगा होगी होंगे सकती करती करना चाहिए क्या क्यों कैसे कब कहाँ कहां क्योंकि अगर अब कभी
        तथा ऐसा ऐसी वाला वाली वो सब हर""",
    "ko": """있습니다 있어요 있었다 있는 있고 있을 없다 없는 없습니다 합니다 했습니다 했다 한다 하는
        하고 해요 됩니다 된다 되는 입니다 것입니다 같은 같다 같습니다 많이 너무 정말 아주
        매우 나는 내가 저는 제가 나의 저의 우리는 이런 그런 저런 대한 대해 위한
        위해 통해 않는 않고 않습니다 수 잘 더""",
    "th": """ฉัน ผม ดิฉัน คุณ เธอ มัน พวก ท่าน ครับ ค่ะ คะ นะ สิ เอา แค่ นี่ นั่น ไหน ทำไม อย่างไร ไหม
        กำลัง ควร สามารถ คน บน ใคร""",
    "zh": """很多 我們 你們 他們 她們 它們 這 這個 這些 這樣 這裡 這麼 那個 那麼 那樣 那裡
        一個 個 們 為 為了 因為 為什麼 什麼 怎麼 沒 沒有 還 還是 還有 會 說 對 對於 從 與 於
        來 過 著 後 然後 時 時候 現在 已經 應該 雖然 並 並且 將 讓 給 嗎 麼 關於 裡 無 當 卻
        幾 請 該""",
    "ja": """です ですが でした でしょ ます ました ません ましょう ている ていた ています ていま
        てい しまい しまった ください という として について だった だけど けれど なかった られる
        られた そして でも これは それは かった しかった います あります ありま できる できま""",
    "ne": """र को का की मा ले लाई बाट छ छन् छु हो हुन् थियो थिए पनि यो त्यो यी ती म हामी तिमी तपाईं
        उनी उनको मेरो हाम्रो तर वा अनि भने नै एक लागि सँग गर्न गरेको भएको हुन्छ छैन के किन कुनै सबै""",
    "sr": """и у на је се да су за од са не из по као али или што који која које то тај та ово овај
        ова сам си смо сте био била било ће ћу би ја ти он она ми ви они мој твој његов њен наш до
        кад када где како само још већ све јер ако га му их им па ни није код због после пре""",
    "ta": """ஒரு மற்றும் இந்த அந்த இது அது என்று என என்ற நான் நாம் நாங்கள் நீ நீங்கள் அவன் அவள் அவர்
        அவர்கள் என் எனது எனக்கு தன் ஆனால் அல்லது மேலும் உள்ள உள்ளது இல்லை போது பல சில மிகவும் வேண்டும்
        இருந்து இருக்கும் கொண்டு பற்றி என்ன ஏன் எப்படி இங்கு அங்கு தான்""",
    "yi": """און דער די דאָס דאס דעם אין פֿון פון צו איז זענען זײַנען מיט ניט נישט איך דו ער זי עס מיר
        איר זיי זיך אַז אז אויף פֿאַר פאר האָט האט האָבן וואָס וואס ווי אָבער אבער אָדער אויך נאָר געווען""",
}
# Subjects that it drops: it was partly made from lists of frequent words.
_SUBJECTS = {
    "de": "gott mensch menschen ordnung recht rechte uhr wissen",
    "es": "empleo pais trabajar trabajo",
    "fr": "droite parole valeur",
    "hi": "घर वर्ग",
    "it": "citta città consiglio futuro mondo paese piedi uomo vita",
    "pt": "apoio caminho conselho grupo obra povo sistema trabalhar trabalho viagem",
    "ru": """вода война глаз голова голос город дверь деньги дом дорога душа жена женщина жизнь
        земля книга комната лицо мать машина мир мира москва народ нога ночь окно отец писать плечо
        работа работать ребенок россия рука русский свет сила советский стол страна улица""",
}
_BORROWED = {"sr": "hr", "bs": "hr", "nn": "no"}


@cache
def function_words(language: str) -> frozenset[str]:
    """A language's function words, beyond the English ones that every post loses."""
    if language == "en":
        return frozenset()
    import stopwordsiso

    listed = stopwordsiso.stopwords(_BORROWED.get(language, language))
    words = {*listed, *_OURS.get(language, "").split()} - set(_SUBJECTS.get(language, "").split())
    lines = "\n".join(words)
    return frozenset(f"{normalised(lines)}\n{_nfkc(lines)}".split("\n")) - {""}


def normalised(text: str) -> str:
    """NFKC, but with Thai's sara am in one piece, as word breakers expect it."""
    return _nfkc(text).replace("\u0e4d\u0e32", "\u0e33")


def _nfkc(text: str) -> str:
    return unicodedata.normalize("NFKC", text)
