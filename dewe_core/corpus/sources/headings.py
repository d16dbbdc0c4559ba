"""What a glossary's columns are usually called, in the major languages."""

from dewe_core.io.tables import heading

_NAMES = {
    "term": """
        term terms word words headword title name entry concept keyword keyterm vocabulary vocab front question
        lemma phrase expression
        begriff begriffe fachbegriff wort stichwort vokabel vorderseite frage terme termes mot mots entrée recto
        término términos palabra concepto anverso pregunta termine termini parola vocabolo fronte domanda
        termo termos palavra conceito frente pergunta begrip woord voorkant vraag begrepp begrep begreb ord
        termi käsite sana termin pojęcie hasło słowo przód pojem slovo heslo pojam riječ fogalom kifejezés szó
        termen cuvânt terminas sąvoka žodis termins vārds mõiste sõna terim kelime sözcük kavram istilah kata
        thuật-ngữ từ từ-vựng neno термин термины слово понятие вопрос термін поняття дума όρος λέξη
        مصطلح المصطلح كلمة الكلمة واژه اصطلاح لفظ מונח מושג מילה शब्द শব্দ คำศัพท์ คำ
        术语 術語 词 詞 词语 詞語 词汇 詞彙 单词 單詞 單字 词条 詞條 名词 名詞 正面 用語 単語 語句
        言葉 見出し語 表面 용어 단어 낱말 표제어 앞면
    """,
    "definition": """
        definition definitions meaning meanings description explanation gloss def text back answer
        definitionen erklärung erläuterung bedeutung beschreibung rückseite antwort signification sens explication
        verso réponse definición definiciones significado descripción explicación reverso respuesta
        definizione significato descrizione spiegazione retro risposta definição descrição resposta
        definitie betekenis omschrijving uitleg achterkant antwoord betydelse förklaring definisjon betydning forklaring
        määritelmä merkitys selitys definicja znaczenie opis wyjaśnienie tył definice definícia význam definicija
        značenje meghatározás definíció jelentés definiție apibrėžimas apibrėžtis reikšmė nozīme definitsioon tähendus
        tanım anlam açıklama definisi arti makna pengertian định-nghĩa nghĩa ý-nghĩa maana
        определение определения значение описание толкование ответ визначення значення опис ορισμός σημασία περιγραφή
        تعريف التعريف معنى المعنى الشرح تعریف معنی הגדרה פירוש משמעות परिभाषा अर्थ সংজ্ঞা অর্থ ความหมาย คำจำกัดความ นิยาม
        定义 定義 释义 釋義 解释 解釋 含义 含義 意思 说明 說明 背面 意味 説明 解説 裏面 정의 뜻 의미 설명 뒷면
    """,
    "category": """
        category categories topic subject tag tags
        kategorie thema catégorie thème domaine categoría tema categorie onderwerp kategori kategoria kategorija
        luokka aihe chủ-đề danh-mục категория тема раздел категорія κατηγορία فئة الفئة التصنيف دسته קטגוריה श्रेणी หมวดหมู่
        类别 類別 分类 分類 标签 標籤 カテゴリ カテゴリー 分野 タグ 분류 범주 카테고리 태그
    """,
    "aliases": """
        alias aliases synonym synonyms aka alsoknownas
        synonyme synonymes sinónimo sinónimos sinonimi synoniemen synonymer synonyymit synonimy synonyma sinonimai
        sinonim sinonime eş-anlamlılar từ-đồng-nghĩa синоним синонимы синоніми συνώνυμα مرادفات المرادفات مترادف
        מילים-נרדפות पर्यायवाची 同义词 同義詞 别名 別名 同義語 類義語 동의어 유의어
    """,
    "part of speech": """
        part-of-speech pos word-class word-type lexical-category
        wortart classe-grammaticale catégorie-grammaticale categoría-gramatical parte-del-discorso classe-gramatical
        woordsoort ordklass część-mowy часть-речи 词性 詞性 品詞 품사
    """,
}

HEADINGS = {role: names.split() for role, names in _NAMES.items()}

CARD_SIDES = [heading(name) for name in "front vorderseite recto anverso fronte frente voorkant 正面 表面 앞면".split()]
"""A term column with one of these headings comes from a flashcard program."""
