<?xml version="1.0" encoding="UTF-8"?>
<tmx version="1.4">
  <header creationtool="corpusforge" creationtoolversion="{{ version }}" segtype="sentence" o-tmf="corpusforge" adminlang="en" srclang="{{ languages[0] }}" datatype="plaintext"/>
  <body>
{% for pair in pairs %}
    <tu>
      <prop type="x-score">{{ pair.score }}</prop>
{% for side in (pair.source, pair.target) %}
      <tuv xml:lang="{{ languages[loop.index0] }}">{% if side.url %}<prop type="x-url">{{ side.url }}</prop>{% endif %}<seg>{{ side.text }}</seg></tuv>
{% endfor %}
    </tu>
{% endfor %}
  </body>
</tmx>
