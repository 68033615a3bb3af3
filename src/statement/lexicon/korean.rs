//! Korean, as Baekjoon writes it. A particle is a word of its own after a formula, and part of the word after Hangul.

use std::sync::LazyLock;

use super::entries::{
    ConstraintWords, FormatWords, Lexicon, LimitWords, OutputWords, SubjectWords, SubtaskWords,
};
use super::meaning::Meaning::{self, *};
use super::meaning::{Framing, Heading, Noun, Part, Unit};
use crate::shape::Topic;
use crate::statement::pattern::{Pattern, Shorthands, table};
use crate::statement::stated_rule::JudgingRule::{self, AnyAnswer, AnyCase, Interactive, Tolerance};

const SHORTHANDS: Shorthands = &[
    ("<TERMS>", r"<T>(?: (?:와 |과 |및 |, |그리고 )*<T>)*"),
    ("<AMOUNT>", r"(?:<T>|한|하나|두|세|네|다섯|여섯|일곱|여덟|아홉|열)"),
    ("<ORDINAL>", r"(?:<T>|첫|두|둘|세|셋|네|넷|다섯|여섯|일곱|여덟|아홉|열)"),
    ("<TH_LINE>", r" ?번? ?째? ?(?:줄|행)"),
    (
        "<GIVEN>",
        r"(?:주어(?:진다|집|지고|지며|지는데|지다|져)|입력[된됩되]|들어[온오옵]|이루어|구성|나타내고)",
    ),
    ("<TEST>", r"(?:테스트 ?(?:케이스|데이터)|케이스)"),
    ("<UNIT>", r"(?:개|명|번)?"),
    ("<LETTERS>", r"(?:글자|자리|문자|자)"),
    (
        "<ATMOST>",
        r" ?(?:보다는? ?(?:작|적|짧)거나 ?같|보다는? ?같거나 ?작|보다는? ?(?:크|많|길)지 ?않|[을를]? ?(?:넘|초과하)지 ?않|이하|이내)[^ ]*",
    ),
    (
        "<ATLEAST>",
        r" ?(?:보다는? ?(?:크|많|길)거나 ?같|보다는? ?같거나 ?크|보다는? ?(?:작|적)지 ?않|이상)[^ ]*",
    ),
    ("<MADE_OF>", r"(?:들)?(?:만)?(?:으로|로)만? ?(?:이루어|구성|되어)[^ ]*"),
    ("<NEVER>", r"(?:경우|일|것)[은는] (?:입력으로 )?(?:없|주어지지 않|존재하지 않)[^ ]*"),
    // In pasted text a symbol has lost its quotes.
    ("<S>", r"[LT]\d+"),
    // A page has its limits in a table, whose headings all come before its values.
    ("<HEADINGS>", r"(?:[\s:*|#-]|메모리 제한|제출|정답 비율|정답|맞[힌은] 사람)*"),
];

fn pattern(source: &'static str) -> Pattern {
    Pattern::new(source, SHORTHANDS)
}

pub(super) static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| Lexicon {
    headings: table(SHORTHANDS, HEADINGS),
    rewrites: table(
        &[("<COUNTED>", r"( ?(?:개|명)? ?(?:이하|이상|미만|보다|[을를] 넘|[을를] 초과|까지|\)))")],
        REWRITES,
    ),
    prose_line: pattern(r"[다자까요][.?]$"),
    numbers: NUMBERS,
    format: format(),
    constraints: constraints(),
    subjects: subjects(),
    subtasks: subtasks(),
    output: output(),
    limits: limits(),
});

const HEADINGS: &[(&str, Heading)] = &[
    ("^문제( ?설명)?$", Heading::Story),
    ("^입력( ?형식)?$", Heading::Input),
    ("^(제한|제약)( ?(사항|조건))?$", Heading::Constraints),
    ("^출력( ?형식)?$", Heading::Output),
    (r"^(예제 ?입력|입력 ?예[제시]?) ?#?\d* *(복사)?$", Heading::SampleInput),
    (r"^(예제 ?출력|출력 ?예[제시]?) ?#?\d* *(복사)?$", Heading::SampleOutput),
    (r"^(서브태스크|부분 ?문제)( ?\d+ ?\(.*\))?$|^점수$", Heading::Scoring),
    ("^(힌트|노트|인터랙션|예제 ?설명)$", Heading::Other),
    (
        "^(성능 요약|(알고리즘 )?분류|제출 (일자|정보)|출처|비슷한 문제|채점 및 기타 정보|링크|메모)$",
        Heading::Ignored,
    ),
];

/// 만 also means "only", so it is a number only before the words of a bound.
const REWRITES: &[(&str, &str)] = &[
    (r"(\d) ?억 ?(\d+ ?[천백만])", "$1*10^8+$2"),
    (r"(\d) ?만 ?(\d+ ?[천백])", "$1*10^4+$2"),
    (r"(\d) ?억<COUNTED>", "$1*10^8$2"),
    (r"(\d) ?천만<COUNTED>", "$1*10^7$2"),
    (r"(\d) ?백만<COUNTED>", "$1*10^6$2"),
    (r"(\d) ?만<COUNTED>", "$1*10^4$2"),
    (r"(\d) ?천<COUNTED>", "$1*1000$2"),
    (r"(\d) ?백<COUNTED>", "$1*100$2"),
    (r"자연수 또는 \$?0\$?|\$?\b0\$? 또는 자연수", "음이 아닌 정수"),
    (r"(^|\s)\$?0\$?이 아닌", "${1}영이 아닌"),
];

#[rustfmt::skip]
const NUMBERS: &[(&str, i128)] = &[
    ("한", 1), ("하나", 1), ("첫", 1), ("두", 2), ("둘", 2), ("세", 3), ("셋", 3), ("네", 4), ("넷", 4),
    ("다섯", 5), ("여섯", 6), ("일곱", 7), ("여덟", 8), ("아홉", 9), ("열", 10),
];

fn format() -> FormatWords {
    let framings = [
        (r"\beof\b|파일의 끝", Framing::EndOfFile),
        (
            r"(마지막|끝)[^.]* <S> ([^ ]+ ){0,4}(주어|들어|입력|있)|<S> [^.]*(종료|끝난다|끝을 나타)",
            Framing::LastLine,
        ),
        (r"<TEST>의? ?(개수|갯수|수)|<T> 개의 <TEST>", Framing::Counted),
        (r"여러 ?(개의)? ?(<TEST>|줄)|<TEST>마다", Framing::Several),
    ];
    let amounts = [
        (
            r"(?:^| )(<AMOUNT>) ?개의 (?:[^ ]+ ){0,2}?(?:문자열|단어)|(?:문자열|단어)[이가]? (<AMOUNT>) ?개",
            Noun::Words,
        ),
        (r"(?:^| )(<AMOUNT>) ?개의 (?:문자|글자|알파벳)|(?:문자|글자)가? (<AMOUNT>) ?개", Noun::Letters),
        (r"(?:^| )(두|세|네) 문자열", Noun::Words),
        (r"(?:^| )(<AMOUNT>) ?개(?:의|가|씩|로| 주어| 들어)", Noun::Numbers),
        (r"(?:^| )(두|세|네|다섯|여섯) (?:정수|자연수|실수|숫자|수|정점)(?:[가이은는로]| |$)", Noun::Numbers),
    ];
    FormatWords {
        aside: pattern(r"^(예를 들어|예제|만약|단 ,|즉 ,)|표준 ?입력[^T]*$|주어지지 않|경우만"),
        turn: pattern(
            r" (그 ?)?(다음|이후|마지막|(두|둘|세|셋|네|넷|다섯) ?번? ?째) (<T> (개의? )?)?줄|, <T> 번?째 줄",
        ),
        gives: pattern(r"<GIVEN>|lines|줄(에|부터|은)|번째 ?행에"),
        opens_line: pattern(
            r"(첫|두|둘|세|셋|네|넷|다섯|여섯)<TH_LINE>(에|은| :)|(다음|마지막|한|하나의) 줄(에|로|이)|각(각의)? <TEST>(는|마다)",
        ),
        lines: pattern(
            r"(?:^| )(<T>) (?:개의? )?(?:각 )?줄(?:에|은|의|이| )|(?:^| )(두|세|네|다섯) ?(?:개의 )?줄에",
        ),
        line_range: pattern(r"(?:^| )(<ORDINAL>) ?번? ?째? ?줄? ?부터 (<ORDINAL>) ?번? ?째? ?줄 ?까지"),
        uncounted_lines: pattern("줄 ?부터|한 줄에 (하나|한 ?[개쌍명])씩"),
        framings: table(SHORTHANDS, &framings),
        amounts: table(SHORTHANDS, &amounts),
        holds_word: pattern(
            r"(문자열|단어)[이가]? (<T> |\( [^()]* \) )*([이가] )?(한 줄에 )?(하나씩 )?<GIVEN>",
        ),
        announced: pattern("^.*<GIVEN>"),
        after_reference: pattern("^ (번|째|개|줄|행|열|등|차원|진)"),
        after_mention: pattern(
            r"^( ?$| [(,.]| <T>| (이|가|와|과|을|를|은|는|및|으로|로|이고|이며|이다|좌표[^ ]*|값[^ ]*|의 (값|형태)[^ ]*)( |$))",
        ),
        joining: pattern(r"^( |,|와|과|및|그리고|\( <C> \))+$"),
        explanation: pattern("주어(지며|지는데|지고)"),
    }
}

fn constraints() -> ConstraintWords {
    ConstraintWords {
        phrases: table(SHORTHANDS, PHRASES),
        overlapping_phrases: table(
            SHORTHANDS,
            &[("연결 ?그래프[^ ]*|모두 연결되어[^ ]*", Graph("connected"))],
        ),
        permission: pattern("^(예를 들어|예제)[^.]*|<C> (일|이 될) 수도? 있[^ ]*"),
        hedge: pattern(
            "중 (하나는|[큰작][^ ]* )|<T> (또는|혹은|이나) <T> [은는]|[가-힣](이면|라면|일 때|인 경우|일 경우)|<T> 개의 서로 다른 [^ ]+ (이하|이상)",
        ),
        negation: pattern("않|아니|아닐"),
        query_kind: pattern("(<ORDINAL>) ?번(?:째)? (?:쿼리|질의|연산)"),
        tests_summed: pattern("<T> 개의"),
        length: pattern("길이"),
        magnitude: pattern("절댓값|절대값"),
        directed: pattern("방향"),
        sequence: pattern("수열|배열"),
        legend: pattern(
            r"(?:^| )(<S>) (?:은|는|:|이면|면|이라면|라면|일 경우|인 경우|으로|로|이라고|라고)|(?:은|는|면) (<S>) (?:,|이 |가 |을 |를 )",
        ),
        condition: pattern("<C> (이면|면|이라면|라면|일 때|일 경우|인 경우)[^ ]*"),
        alternatives: pattern("<C>( (, )?(또는|이거나|혹은) (<C>|<T>))+"),
        introduces: pattern("주어|있다|트리"),
        task: pattern("(졌을|질|있을) 때|주어지면|구하|판별|판단|작성"),
        is_given: pattern("주어(졌을|질|진다|지면)"),
        restricts: pattern(
            "(서로|모두) (다르[다며고]|다릅)|<NEVER>|중복되지 않[는으]|항상 .*(존재|가능)|정렬(되어|된)",
        ),
        guarantees: pattern("보장|가정(한다|하자|해도|합니다)|만 (입력으로 )?주어|주어지지 않"),
        guarantee_opening: pattern("보장[^ ]*|가정[^ ]*( 좋다| 된다)?"),
        explains_values: pattern("의미|뜻|나타|이면|경우"),
        describes: pattern("· [^ ]*의 (개수|수|길이)"),
        tells_format: pattern(
            "(줄|행)[에은부].*<GIVEN>|<TEST>|표준 ?입력|다음과 같|아래와 같|구분|분리|형식|형태|로 (이루어|구성)|^(<S> )+:",
        ),
        explains: pattern(
            r"의미|뜻|나타[낸내냅]|매겨|번호[가를지]|수도 있|(개수|수|횟수|회수|길이|크기|번호|좌표|시간|거리|값|정보|높이|무게|가격|비용|양)(이다|입니다|이고|이며|다 )
            |출력|구해야|한다 \.$",
        ),
        counting: pattern("<T> (번|째|개|줄|행|열|차원|종류|가지|등)"),
        filler: pattern(FILLER),
        cues: pattern(CUES),
        qualifiers: pattern("<AMOUNT> 개의 ((?:[가-힣]+ ){1,2}?)(?:정수|자연수|문자열|단어|수[가는를와 ])"),
        plain_qualifier: pattern("^(줄|행)(에는|마다|로)$|^걸쳐|[에의]$"),
        topics: table(SHORTHANDS, TOPICS),
    }
}

const PHRASES: &[(&str, Meaning)] = &[
    // What is allowed, which must not be taken for what is asked
    (
        r"(<TERMS> [은는이가] )?([^ ,·CLT]*[^ ,·CLT며고] ){0,8}(같을|중복될|있을|주어질|겹칠|교차할|다를|아닐) 수도? 있[^ ]*",
        Nothing,
    ),
    (r"서로 다른 (두|세|<T> 개의)( [^ 정자수][^ ]*)", Nothing),
    (
        r"추가(적인)? (제한|제약)( 조건| 사항)?[이은]? ?없[^ ]*|(공백|띄어쓰기|빈 ?칸) ?없이|(빈 ?칸|공백)이 하나 이상",
        Nothing,
    ),
    (r"<T> 번? ?부터 <T> 번? ?까지(의)? (차례대로 |순서대로 )?(번호가 )?(매겨|부여|붙어)[^ ]*", Nothing),
    (r"(최대|최소) (개수|크기|길이|무게|용량|높이|레벨|비용|시간)", Nothing),
    // Sums
    (
        r"((?:<TERMS> 의 (?:길이의 )?(?:합과 )?)+|[^ ]+의 )(?:총 ?)?합[은이] (?:최대 (<T>)|(<T>) <ATMOST>)",
        Sum("≤"),
    ),
    (r"(<TERMS> 의 |[^ ]+의 )(?:총 ?)?합[은이] (<T>) (?:보다 작|미만)[^ ]*", Sum("<")),
    // Counts of a symbol
    (r"(?:개수|수)는 (?:항상|정확히|언제나) (<AMOUNT>) ?개[^ ]*", Count("=")),
    (
        r"<S>(?: [와과,] <S>)* [이가은는] (?:각각 |항상 |정확히 |반드시 )*(?:한 ?번|한 ?개|하나)[^ 씩]*(?: 주어| 등장| 존재| 있| 나)[^ ]*",
        Count("="),
    ),
    (r"[^ ]+[이가] (?:적어도 |최소 )?(?:하나|한 ?개) 이상 (?:있|존재|주어)[^ ]*", Count(">=")),
    (r"한 (?:마리|개|명)만? (?:있|존재)[^ ]*", Count("=")),
    // Words
    (r"(?:대|소)문자 <S>(?: (?:,|와|과|또는) <S>)* <MADE_OF>", QuotedLetters),
    (r"(<T>) <LETTERS>?(?:에서|<ATLEAST>) (?:최대 )?(<T>) <LETTERS>(?:<ATMOST>|로)", Length(&["≥", "≤"])),
    (r"(<T>) ≤ (?:[^ ]+ )*?길이 ≤ (<T>)", Length(&["≥", "≤"])),
    (r"(<T>) <LETTERS><ATMOST>|최대 (<T>) <LETTERS>[^ ]*", Length(&["≤"])),
    (r"길이[가는]? (<T>) (?:인|의|이고|이다|이며)|(<T>) <LETTERS>(?:의|로)", Length(&["="])),
    (r"빈 문자열은 주어지지 않[^ ]*|비어 ?있지 않[^ ]*", NotEmpty),
    (r"<T> 으로 시작(하지 않|하는 <NEVER>)[^ ]*", NoLeadingZero),
    (r"(알파벳|영어|영문)? ?대 ?소문자[^ ]*", Letters("a-zA-Z")),
    (r"(알파벳|영어|영문)? ?소문자[^ ]*", Letters("a-z")),
    (r"(알파벳|영어|영문)? ?대문자[^ ]*", Letters("A-Z")),
    (r"(?:<S> (?:,|와|과|또는|그리고|및) )*(?:, )?<S> (?:의 (?:숫자|문자))?<MADE_OF>", QuotedLetters),
    (r"숫자<MADE_OF>|숫자[와과] ·", Letters("0-9")),
    (r"괄호 문자열", Letters("()")),
    (r"올바른 ·", Balanced),
    (r"((?:<S> (?:,|또는|이나|나|혹은) )*<S>) (?:중의? ?하나|중에 하나|외의 [^ ]+ 주어지지 않)[^ ]*", OneOf),
    (r"[은는] (<S> (?:(?:,|또는|이나|나|혹은) <S> )+)(?:이다|입니다|이고|이며)", OneOf),
    (r"문자열", Word),
    // Lists
    (r"순열", Permutation),
    (r"(비내림차순|감소하지 않는 순서)[^ ]*( 정렬[^ ]*)?", List(&["sorted"])),
    (r"(비오름차순|증가하지 않는 순서)[^ ]*( 정렬[^ ]*)?", List(&["descending"])),
    (r"오름차순[^ ]*( 정렬[^ ]*)?", List(&["sorted"])),
    (r"내림차순[^ ]*( 정렬[^ ]*)?", List(&["descending"])),
    (r"(위치|좌표)(가 (같은|중복되는|겹치는) <NEVER>|[는가] (서로|모두) 다[르릅][^ ]*)", DistinctLines),
    (
        r"(같은|동일한) [^,·]*(두 ?번|여러 ?번)( 이상)? ([^ ]+ <NEVER>|(주어|나오|등장하)지?지 않[^ ]*)
        |중복(되지|하지) 않[^ ]*|중복 ?없이|중복되는 [^ ]+ 없[^ ]*|(서로|모두) (다른|다르[^ ]*|다릅[^ ]*)|[은는] 같지 않[^ ]*",
        Distinct,
    ),
    // Graphs
    (r"트리", Graph("tree")),
    (r"단순 ?그래프[^ ]*|(중복|다중) ?간선[은이] (없|주어지지 않)[^ ]*", Graph("simple")),
    (
        r"두 .*(잇는|연결하는|사이[에의]).*((최대|많아야) (하나|한 ?개)[^ ]*|(두|여러) ?개 이상의 .*(없|않)[^ ]*)",
        Graph("simple"),
    ),
    // Numbers
    (
        r"(<T>) 번? ?부터 (<T>) 번? ?(?:까지|사이|이다)[^ ]*(?: 정수| 자연수| ?\.|$)|(<T>) (?:(?:과|와|에서|이상) )?(<T>) (?:사이|범위)[^ ]*",
        Value(&["≥", "≤"]),
    ),
    (r"(<T>) <UNIT><ATMOST>|최대 (<T>)(?: <UNIT>)?", Value(&["≤"])),
    (r"(<T>) <UNIT><ATLEAST>|최소 (<T>)(?: <UNIT>)?", Value(&["≥"])),
    (r"(<T>) (?:보다 작|미만)[^ ]*", Value(&["<"])),
    (r"(<T>) (?:보다 [크큰큽]|초과)[^ ]*", Value(&[">"])),
    (r"(<T>) 의 배수[^ ]*", Multiple),
    (r"짝수[^ ]*", Parity(0)),
    (r"홀수[^ ]*", Parity(1)),
    (r"[은는] 소수(이다|입니다|이고|이며)", Prime),
    (r"실수[^ ]*", Real),
    (r"\bint (로 한다|범위[^ ]*)", Bits(32)),
    (r"음이 아닌", Sign("≥", 0)),
    (r"영이 아닌", Sign("≠", 0)),
    (r"음의 정수", Sign("≤", -1)),
    (r"자연수|양의 정수|양수", Sign("≥", 1)),
];

/// In turn: what an input is made of, quantifiers and joining words, verbs, and the endings and particles.
const FILLER: &str = "입력|정수|숫자|수들|값|범위|길이|절댓값|절대값|알파벳|단어|문자|그래프|무방향|간선|쿼리|<TEST>|전체|좌표
    |하나|된다|모든|모두|각각|각|항상|언제나|또한|그리고|이때|이 때|물론|여기서|또는|오직|단|및|그|번째|번|개
    |주어지는|주어진다|주어집니다|주어짐|이루어[져진지][^ ]*|되어|포함된다|있[다고으]며?|있습니다|만족[^ ]*|가진다|이면|일 때|경우
    |입니다|이다|이고|이며|임이|으로|에서|에는|대해|[수이가은는을를의에와과로만도인]";

/// In turn: promises and denials, bounds, order and repeats, and other properties.
const CUES: &str = "항상|언제나|반드시|무조건|정확히|적어도|않[는습으다고]|없[다습으고]|아니[다며]|아닌|제외|만 (입력으로 )?주어|경우만|가능한 입력
    |이상|이하|미만|초과|최대|최소|보다|[ 총](합|곱|차)[이은는]|자리
    |다르|서로 다른|중복|유일|정렬|증가하는|감소하는|순으로|끝난다
    |배수|약수|합성수|음수|소수|서로소|제곱|꼴|팰린드롬|회문|볼록|다각형|시계|교차|겹치|대칭|비트|이분|도달|모음|자음|밑줄|공백(과|을 포함|으로 이루)|올바른";

const TOPICS: &[(&str, Topic)] = &[
    ("짝수|홀수|배수|약수|나누어", Topic::Divisibility),
    ("다르|다른|같은|같지|중복|동일|원점", Topic::Differences),
    ("하나|한 ?번|한 ?개|개수|포함|괄호|등장", Topic::Counts),
    ("시작|끝|처음|마지막|첫", Topic::Ends),
    ("이하|이상|보다|순|정렬|합", Topic::Order),
];

fn subjects() -> SubjectWords {
    SubjectWords {
        terms: pattern("<TERMS>"),
        opening: pattern("^(<TERMS>) [은는]"),
        modified: pattern(r"^· (?:[^ ,()T]+ ){0,3}(<T>(?: (?:<T>|\( <C> \)|,|와|과|및))*)"),
        topic: pattern(r"((?:[^ ,·()]+ )*?[^ ,·()]*?) ?[은는도] "),
        derived: pattern("(답|합|곱|차|차이|평균|최대공약수|최소공배수)$|결과|출력"),
        link: pattern("^ (의 값)?[은는이가]( (항상|모두|,|·))* ?$"),
        everything: pattern("모든|입력"),
        generic: pattern(
            r"^(수|값|정수|숫자|범위|길이|절댓값|절대값|문자열|문자|줄|모든|모두|각|각각|이|그|단|또한|이때|항상|입력|주어지|있|들어있|하|되
            |<T>|<C>|·)?들?(의|에|으로|로|이|가|은|는|을|를)?$",
        ),
        stem: pattern("^([가-힣]+?)(?:값)?(?:들)?(?:의|에|으로|은|는|을|를|가)?$"),
    }
}

fn subtasks() -> SubtaskWords {
    SubtaskWords {
        in_passing: pattern(r"(서브태스크|부분 ?문제) ?\d"),
        points: pattern(r"(\d+) ?점"),
        opening: pattern(r"(서브태스크|부분 ?문제) ?\d+|\(?\d+ ?점\)?"),
    }
}

fn output() -> OutputWords {
    OutputWords {
        rules: table(SHORTHANDS, OUTPUT_RULES),
        another_output: pattern("도 정답|스페셜 저지"),
        absolute: pattern("절대"),
        relative: pattern("상대"),
        prints_minus_one: pattern(r#"-1[`$"'\s]*[을를]\s*출력"#),
    }
}

const OUTPUT_RULES: &[(&str, (JudgingRule, Part))] = &[
    ("인터랙티브|인터랙션", (Interactive, Part::Notes)),
    ("(절대|상대).{0,6}오차", (Tolerance(None), Part::Notes)),
    ("오차|소수점|소수.{0,8}자리", (Tolerance(None), Part::Output)),
    ("대 ?소문자.{0,10}(구분하지|구별하지|상관 ?없|관계 ?없)", (AnyCase, Part::Output)),
    (
        "아무(거나|것이나| ).{0,20}출력|여러 ?(개|가지).*(중|임의의).{0,12}(하나|한 ?가지|한 ?개).{0,12}출력",
        (AnyAnswer, Part::Notes),
    ),
    ("그 ?중(에서?)? ?(하나|한 ?가지|한 ?개).{0,6}출력", (AnyAnswer, Part::Output)),
    (
        "(임의의|아무) ?순서|순서[는에와].{0,6}(상관|관계) ?없|어느 .{0,20}출력해도|(하나|한 ?가지)만? ?(을 |를 )?(구|찾)",
        (AnyAnswer, Part::Output),
    ),
];

fn limits() -> LimitWords {
    let units = [("^밀리초", Unit::Milliseconds(1.0)), ("^초", Unit::Milliseconds(1000.0))];
    LimitWords {
        time: pattern("시간 ?제한<HEADINGS>"),
        memory: pattern(r"메모리 ?제한<HEADINGS>(?:[\d.]+ ?초(?: ?\([^()]*\))?[\s|]*)?"),
        gives_extra: pattern("(시간|메모리) ?제한"),
        no_extra_time: pattern("추가 시간 없음"),
        units: table(SHORTHANDS, &units),
    }
}
