name: CI

on:
  push:
  pull_request:
  schedule:
    - cron: "17 4 * * 1"

permissions:
  contents: read

jobs:
  pinned:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    # Debian, because its chromium is an ordinary package.
    container: python:3.11-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - name: Test with the pinned packages
        run: bash .ci/run

  newest:
    # Courses decay as their packages move on. This finds out within a week.
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    container: python:3.13-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - name: Test with the newest packages
        run: PINS= bash .ci/run
