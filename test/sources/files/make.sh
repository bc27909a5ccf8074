#!/bin/sh
# Makes the files in this folder. Needs ImageMagick, avifenc, ffmpeg and Python's fontTools.
set -eu
cd "$(dirname "$0")"
draw() { convert -size 24x16 gradient:red-blue -fill yellow -draw 'rectangle 2,2 8,6' -strip "$@"; }
draw -alpha set -channel A -fx '1-i/40' +channel PNG64:16-bit.png
draw -colors 12 PNG8:palette.png
draw -interlace PNG PNG24:interlaced.png
draw -interlace JPEG progressive.jpg
draw -colorspace CMYK cmyk.jpg
draw plain.webp
draw BMP3:plain.bmp
draw -crop 16x16+0+0 +repage plain.ico
draw -colors 12 '(' +clone -negate ')' -set delay 6000 animated.gif
avifenc interlaced.png plain.avif >/dev/null
ffmpeg -y -v error -f lavfi -i color=red:64x48:5:d=1 -f lavfi -i color=blue:64x48:5:d=1 \
  -filter_complex concat -c:v libvpx -g 5 -map_metadata -1 red-blue.webm

python3 - <<'PYTHON'
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

pen = TTGlyphPen(None)
pen.moveTo((0, -200))
for corner in [(0, 800), (1000, 800), (1000, -200)]:
    pen.lineTo(corner)
pen.closePath()
font = FontBuilder(1000)
font.setupGlyphOrder([".notdef", "square"])
font.setupCharacterMap({ord(character): "square" for character in "04 "})
font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "square": pen.glyph()})
font.setupHorizontalMetrics({".notdef": (1000, 0), "square": (1000, 0)})
font.setupHorizontalHeader(ascent=800, descent=-200)
font.setupNameTable({"familyName": "Squares", "styleName": "Regular"})
font.setupOS2(usWinAscent=800, usWinDescent=200)
font.setupPost()
font.save("squares.ttf")
PYTHON
