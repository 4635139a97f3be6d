<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="Ann O'Neil" tests="3" time="0" failures="0" errors="0" skipped="0">
    <properties>
      <property name="review" value="The work has changed since your override. Look again, and edit its row." />
      <property name="override" value="The teacher's mark is 70. The teacher's comment: Use a binary search." />
    </properties>
    <testcase name="found" classname="Ann O'Neil" time="0" />
    <testcase name="absent" classname="Ann O'Neil" time="0" />
    <testcase name="structure" classname="Ann O'Neil" time="0" />
  </testsuite>
  <testsuite name="Bob &lt;b&gt;Lee" tests="3" time="0" failures="3" errors="0" skipped="0">
    <testcase name="found" classname="Bob &lt;b&gt;Lee" time="0">
      <failure message="found">right: 0 / 5
input: search([2, 4, 6], 4)
expected: 2
actual: search is not defined
</failure>
    </testcase>
    <testcase name="absent" classname="Bob &lt;b&gt;Lee" time="0">
      <failure message="absent">right: 0 / 3
input: search([2, 4, 6], 5)
expected: -1
actual: search is not defined
</failure>
    </testcase>
    <testcase name="structure" classname="Bob &lt;b&gt;Lee" time="0">
      <failure message="the source, line for line">expected: a statement for each line of the source
actual: of its 10 lines, 0 are kept, 0 changed and 10 missing
hint: Without a counterpart: the source's line 3, 4, 6, 7, 8, 9, 10, 11, 13, 16
</failure>
    </testcase>
  </testsuite>
  <testsuite name="伊藤 四季" tests="3" time="0" failures="0" errors="3" skipped="0">
    <properties>
      <property name="review" value="The work seems not to be in Python (search.java)." />
    </properties>
    <testcase name="found" classname="伊藤 四季" time="0">
      <error message="found">No .py or .ipynb file (found: search.java).</error>
    </testcase>
    <testcase name="absent" classname="伊藤 四季" time="0">
      <error message="absent">No .py or .ipynb file (found: search.java).</error>
    </testcase>
    <testcase name="structure" classname="伊藤 四季" time="0">
      <error message="the source, line for line">No .py or .ipynb file (found: search.java).</error>
    </testcase>
  </testsuite>
  <testsuite name="佐藤 花子" tests="3" time="0" failures="1" errors="0" skipped="0">
    <properties>
      <property name="override" value="The teacher's mark is 85.5. The teacher's comment: 惜しい, 境界だけ &lt;b&gt;注意&lt;/b&gt;" />
    </properties>
    <testcase name="found" classname="佐藤 花子" time="0">
      <failure message="found">right: 2 / 5
input: search([2, 4, 6], 2)
expected: search returns 1
actual: search returns -1
hint: At line 5, a bound or a comparison is off by one. With that mended, the checks pass.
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
      <property name="override" value="The teacher's comment: よくできました" />
    </properties>
    <testcase name="found" classname="山田 太郎" time="0" />
    <testcase name="absent" classname="山田 太郎" time="0" />
    <testcase name="structure" classname="山田 太郎" time="0" />
  </testsuite>
  <testsuite name="渡辺 五月" tests="3" time="0" failures="3" errors="0" skipped="0">
    <properties>
      <property name="review" value="It was stopped at a limit, and may only be slow or large. Grade it again with a wider one to see." />
    </properties>
    <testcase name="found" classname="渡辺 五月" time="0">
      <failure message="found">right: 0 / 5
input: search([2, 4, 6], 4)
expected: 2
actual: ran past the limit of 0.3 s
</failure>
    </testcase>
    <testcase name="absent" classname="渡辺 五月" time="0">
      <failure message="absent">right: 0 / 3
input: search([2, 4, 6], 5)
expected: -1
actual: ran past the limit of 0.3 s
</failure>
    </testcase>
    <testcase name="structure" classname="渡辺 五月" time="0">
      <failure message="the source, line for line">expected: a statement for each line of the source
actual: of its 10 lines, 0 are kept, 0 changed and 10 missing
hint: Without a counterpart: the source's line 3, 4, 6, 7, 8, 9, 10, 11, 13, 16
</failure>
    </testcase>
  </testsuite>
  <testsuite name="田中 三郎" tests="3" time="0" failures="1" errors="0" skipped="0">
    <testcase name="found" classname="田中 三郎" time="0">
      <failure message="found">right: 2 / 5
input: search([2, 4, 6], 2)
expected: search returns 1
actual: search returns -1
hint: At line 5, a bound or a comparison is off by one. With that mended, the checks pass.
</failure>
    </testcase>
    <testcase name="absent" classname="田中 三郎" time="0" />
    <testcase name="structure" classname="田中 三郎" time="0" />
  </testsuite>
  <testsuite name="鈴木 次郎" tests="3" time="0" failures="1" errors="0" skipped="0">
    <properties>
      <property name="override" value="The teacher chose the file draft.py." />
    </properties>
    <testcase name="found" classname="鈴木 次郎" time="0">
      <failure message="found">right: 2 / 5
input: search([2, 4, 6], 2)
expected: search returns 1
actual: search returns -1
hint: At line 4, a bound or a comparison is off by one. With that mended, the checks pass.
</failure>
    </testcase>
    <testcase name="absent" classname="鈴木 次郎" time="0" />
    <testcase name="structure" classname="鈴木 次郎" time="0" />
  </testsuite>
  <testsuite name="髙橋 一郎" tests="3" time="0" failures="2" errors="0" skipped="0">
    <testcase name="found" classname="髙橋 一郎" time="0">
      <failure message="found">right: 0 / 5
input: search([2, 4, 6], 4)
expected: 2
actual: TypeError: list indices must be integers or slices, not float
where: cell 2 line 6: if data[middle - 1] == target:
hint: At cell 2 line 5, an operator is wrong. With that mended, the checks pass.
</failure>
    </testcase>
    <testcase name="absent" classname="髙橋 一郎" time="0">
      <failure message="absent">right: 1 / 3
input: search([2, 4, 6], 5)
expected: -1
actual: TypeError: list indices must be integers or slices, not float
where: cell 2 line 6: if data[middle - 1] == target:
hint: At cell 2 line 5, an operator is wrong. With that mended, the checks pass.
</failure>
    </testcase>
    <testcase name="structure" classname="髙橋 一郎" time="0" />
  </testsuite>
  <testsuite name="小林 七海" tests="3" time="0" failures="0" errors="3" skipped="0">
    <properties>
      <property name="override" value="The teacher's mark is 60. The teacher's comment: 紙で提出" />
    </properties>
    <testcase name="found" classname="小林 七海" time="0">
      <error message="found">Nothing was handed in.</error>
    </testcase>
    <testcase name="absent" classname="小林 七海" time="0">
      <error message="absent">Nothing was handed in.</error>
    </testcase>
    <testcase name="structure" classname="小林 七海" time="0">
      <error message="the source, line for line">Nothing was handed in.</error>
    </testcase>
  </testsuite>
  <testsuite name="中村 六子" tests="3" time="0" failures="1" errors="0" skipped="0">
    <testcase name="found" classname="中村 六子" time="0">
      <failure message="found">right: 2 / 5
input: search([2, 4, 6], 2)
expected: search returns 1
actual: search returns -1
hint: At line 4, a bound or a comparison is off by one. With that mended, the checks pass.
</failure>
    </testcase>
    <testcase name="absent" classname="中村 六子" time="0" />
    <testcase name="structure" classname="中村 六子" time="0" />
  </testsuite>
</testsuites>
