<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="Ann O'Neil" tests="3" time="0" failures="0" errors="0" skipped="0">
    <properties>
      <property name="review" value="教員の指定より後に、提出物が変わっています。見直して、指定の行を書き換えてください。" />
      <property name="override" value="教員が 70 点としました。教員のコメント: Use a binary search." />
    </properties>
    <testcase name="found" classname="Ann O'Neil" time="0" />
    <testcase name="absent" classname="Ann O'Neil" time="0" />
    <testcase name="structure" classname="Ann O'Neil" time="0" />
  </testsuite>
  <testsuite name="Bob &lt;b&gt;Lee" tests="3" time="0" failures="3" errors="0" skipped="0">
    <testcase name="found" classname="Bob &lt;b&gt;Lee" time="0">
      <failure message="found">正解数: 0 / 5
入力: search([2, 4, 6], 4)
期待: 2
実際: search が定義されていません
</failure>
    </testcase>
    <testcase name="absent" classname="Bob &lt;b&gt;Lee" time="0">
      <failure message="absent">正解数: 0 / 3
入力: search([2, 4, 6], 5)
期待: -1
実際: search が定義されていません
</failure>
    </testcase>
    <testcase name="structure" classname="Bob &lt;b&gt;Lee" time="0">
      <failure message="元のプログラムの各行との対応">期待: 元のプログラムの各行に対応する文
実際: 10 行のうち、そのまま 0 行、変更 0 行、対応なし 10 行
ヒント: 対応する文がない箇所: 元のプログラムの 3、4、6、7、8、9、10、11、13、16 行目
</failure>
    </testcase>
  </testsuite>
  <testsuite name="伊藤 四季" tests="3" time="0" failures="0" errors="3" skipped="0">
    <properties>
      <property name="review" value="Python 以外の言語で書かれているようです（search.java）。" />
    </properties>
    <testcase name="found" classname="伊藤 四季" time="0">
      <error message="found">.py も .ipynb もありません（提出物: search.java）。</error>
    </testcase>
    <testcase name="absent" classname="伊藤 四季" time="0">
      <error message="absent">.py も .ipynb もありません（提出物: search.java）。</error>
    </testcase>
    <testcase name="structure" classname="伊藤 四季" time="0">
      <error message="元のプログラムの各行との対応">.py も .ipynb もありません（提出物: search.java）。</error>
    </testcase>
  </testsuite>
  <testsuite name="佐藤 花子" tests="3" time="0" failures="1" errors="0" skipped="0">
    <properties>
      <property name="override" value="教員が 85.5 点としました。教員のコメント: 惜しい, 境界だけ &lt;b&gt;注意&lt;/b&gt;" />
    </properties>
    <testcase name="found" classname="佐藤 花子" time="0">
      <failure message="found">正解数: 2 / 5
入力: search([2, 4, 6], 2)
期待: search の戻り値が 1
実際: search の戻り値が -1
ヒント: 5 行目: 範囲や大小の判定がずれています。ここを直すと、合格することを確かめました。
</failure>
    </testcase>
    <testcase name="absent" classname="佐藤 花子" time="0" />
    <testcase name="structure" classname="佐藤 花子" time="0" />
  </testsuite>
  <testsuite name="名簿に ない人" tests="3" time="0" failures="0" errors="0" skipped="0">
    <testcase name="found" classname="名簿に ない人" time="0" />
    <testcase name="absent" classname="名簿に ない人" time="0" />
    <testcase name="structure" classname="名簿に ない人" time="0" />
  </testsuite>
  <testsuite name="山田 太郎" tests="3" time="0" failures="0" errors="0" skipped="0">
    <properties>
      <property name="override" value="教員のコメント: よくできました" />
    </properties>
    <testcase name="found" classname="山田 太郎" time="0" />
    <testcase name="absent" classname="山田 太郎" time="0" />
    <testcase name="structure" classname="山田 太郎" time="0" />
  </testsuite>
  <testsuite name="渡辺 五月" tests="3" time="0" failures="3" errors="0" skipped="0">
    <properties>
      <property name="review" value="制限に達して止まりました。遅いだけかもしれないので、制限を緩めて採点し直すと確かめられます。" />
    </properties>
    <testcase name="found" classname="渡辺 五月" time="0">
      <failure message="found">正解数: 0 / 5
入力: search([2, 4, 6], 4)
期待: 2
実際: 制限時間（0.3 秒）を超えました
</failure>
    </testcase>
    <testcase name="absent" classname="渡辺 五月" time="0">
      <failure message="absent">正解数: 0 / 3
入力: search([2, 4, 6], 5)
期待: -1
実際: 制限時間（0.3 秒）を超えました
</failure>
    </testcase>
    <testcase name="structure" classname="渡辺 五月" time="0">
      <failure message="元のプログラムの各行との対応">期待: 元のプログラムの各行に対応する文
実際: 10 行のうち、そのまま 0 行、変更 0 行、対応なし 10 行
ヒント: 対応する文がない箇所: 元のプログラムの 3、4、6、7、8、9、10、11、13、16 行目
</failure>
    </testcase>
  </testsuite>
  <testsuite name="田中 三郎" tests="3" time="0" failures="1" errors="0" skipped="0">
    <testcase name="found" classname="田中 三郎" time="0">
      <failure message="found">正解数: 2 / 5
入力: search([2, 4, 6], 2)
期待: search の戻り値が 1
実際: search の戻り値が -1
ヒント: 5 行目: 範囲や大小の判定がずれています。ここを直すと、合格することを確かめました。
</failure>
    </testcase>
    <testcase name="absent" classname="田中 三郎" time="0" />
    <testcase name="structure" classname="田中 三郎" time="0" />
  </testsuite>
  <testsuite name="鈴木 次郎" tests="3" time="0" failures="1" errors="0" skipped="0">
    <properties>
      <property name="override" value="教員の指定で draft.py を採点しました。" />
    </properties>
    <testcase name="found" classname="鈴木 次郎" time="0">
      <failure message="found">正解数: 2 / 5
入力: search([2, 4, 6], 2)
期待: search の戻り値が 1
実際: search の戻り値が -1
ヒント: 4 行目: 範囲や大小の判定がずれています。ここを直すと、合格することを確かめました。
</failure>
    </testcase>
    <testcase name="absent" classname="鈴木 次郎" time="0" />
    <testcase name="structure" classname="鈴木 次郎" time="0" />
  </testsuite>
  <testsuite name="髙橋 一郎" tests="3" time="0" failures="2" errors="0" skipped="0">
    <testcase name="found" classname="髙橋 一郎" time="0">
      <failure message="found">正解数: 0 / 5
入力: search([2, 4, 6], 4)
期待: 2
実際: TypeError: list indices must be integers or slices, not float
場所: セル 2 の 6 行目: if data[middle - 1] == target:
ヒント: セル 2 の 5 行目: 演算子が違います。ここを直すと、合格することを確かめました。
</failure>
    </testcase>
    <testcase name="absent" classname="髙橋 一郎" time="0">
      <failure message="absent">正解数: 1 / 3
入力: search([2, 4, 6], 5)
期待: -1
実際: TypeError: list indices must be integers or slices, not float
場所: セル 2 の 6 行目: if data[middle - 1] == target:
ヒント: セル 2 の 5 行目: 演算子が違います。ここを直すと、合格することを確かめました。
</failure>
    </testcase>
    <testcase name="structure" classname="髙橋 一郎" time="0" />
  </testsuite>
  <testsuite name="小林 七海" tests="3" time="0" failures="0" errors="3" skipped="0">
    <properties>
      <property name="override" value="教員が 60 点としました。教員のコメント: 紙で提出" />
    </properties>
    <testcase name="found" classname="小林 七海" time="0">
      <error message="found">提出がありません。</error>
    </testcase>
    <testcase name="absent" classname="小林 七海" time="0">
      <error message="absent">提出がありません。</error>
    </testcase>
    <testcase name="structure" classname="小林 七海" time="0">
      <error message="元のプログラムの各行との対応">提出がありません。</error>
    </testcase>
  </testsuite>
  <testsuite name="中村 六子" tests="3" time="0" failures="1" errors="0" skipped="0">
    <testcase name="found" classname="中村 六子" time="0">
      <failure message="found">正解数: 2 / 5
入力: search([2, 4, 6], 2)
期待: search の戻り値が 1
実際: search の戻り値が -1
ヒント: 4 行目: 範囲や大小の判定がずれています。ここを直すと、合格することを確かめました。
</failure>
    </testcase>
    <testcase name="absent" classname="中村 六子" time="0" />
    <testcase name="structure" classname="中村 六子" time="0" />
  </testsuite>
</testsuites>
