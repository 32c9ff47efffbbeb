#!/bin/sh
# Makes the files in this folder, which hold only sine tones. Needs sox, oggenc and lame.
set -eu
cd "$(dirname "$0")"
trap 'rm -f tone.wav' EXIT
tone() { rate=$1 channels=$2; shift 2; sox -D -n -r "$rate" -c "$channels" -b 16 tone.wav synth "$@" vol 0.5; }
ogg() { oggenc --quiet --serial 1 tone.wav "$@"; }

tone 8000 2 0.3 sine 440 sine 660
ogg -o short.ogg -c LoopStart=100 -c LOOPEND=2000
tone 8000 2 11 sine 200-900 sine 660
ogg -o long.ogg -q -1 -c LOOPSTART=10001 -c LOOPLENGTH=70000
tone 44100 6 0.2 sine 440 sine 660 sine 1000 sine 60 sine 1500 sine 2000
ogg -o surround.ogg -q 0

tone 16000 1 11 sine 400
lame --quiet -V 9 --resample 16 tone.wav long.mp3
tone 22050 2 0.5 sine 440 sine 660
lame --quiet -m s -b 80 --resample 22.05 tone.wav padded.mp3
