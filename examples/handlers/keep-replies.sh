#!/bin/sh
# PostResponse, as a command. It keeps each delivered reply as a line of JSON.
cat >> replies.jsonl
