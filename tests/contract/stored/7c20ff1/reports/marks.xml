<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="ann" tests="3" time="0" failures="0" errors="0" skipped="0">
    <testcase name="near" classname="ann" time="0" />
    <testcase name="middle" classname="ann" time="0" />
    <testcase name="far" classname="ann" time="0" />
  </testsuite>
</testsuites>
