<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="oc">
  <!-- An invented wiki: its places, users and texts are made up. -->
  <siteinfo>
    <sitename>Wikipèdia</sitename>
    <dbname>ocwiki</dbname>
    <base>https://wiki.example.org/wiki/Acuèlh</base>
    <namespaces>
      <namespace key="-1">Especial</namespace>
      <namespace key="0"></namespace>
      <namespace key="1">Discutir</namespace>
      <namespace key="2">Utilizaire</namespace>
      <namespace key="3">Discussion Utilizaire</namespace>
      <namespace key="4">Wikipèdia</namespace>
      <namespace key="6">Fichièr</namespace>
      <namespace key="10">Modèl</namespace>
      <namespace key="14">Categoria</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Valbrunèl</title><ns>0</ns><id>1</id>
    <revision>
      <id>101</id><timestamp>2022-10-05T12:00:00Z</timestamp>
      <contributor><username>Peiròt77</username></contributor><model>wikitext</model>
      <text xml:space="preserve">{{Infobox vilatge|nom=Valbrunèl|altitud=615}}
'''Valbrunèl''' es un vilatge de [[Roergue]] quilhat a {{unitat|615|m}} sus un puèg. Los ostals son bastits amb de pèira roja e cobèrts de lausas.&lt;ref&gt;Cadastre de 1831.&lt;/ref&gt; Al darrièr recensament i aviá {{Populacion|842}} dins la comuna.

== Istòria ==
Lo castèl foguèt bastit al sègle XIII per gardar lo pont. Ne demòra pas qu'una torre, que las gralhas i fan lor nis cada prima.

[[Categoria:Vilatge]]</text>
    </revision>
  </page>
  <page>
    <title>Gravassa</title><ns>0</ns><id>2</id>
    <revision>
      <id>102</id><timestamp>2022-10-06T12:00:00Z</timestamp>
      <contributor><username>Mèrle Escur</username></contributor><model>wikitext</model>
      <text xml:space="preserve">[[Fichièr:Gravassa.jpg|thumb|Lo riu a l'estiu]]
La '''Gravassa''' es un riu de {{unitat|37|km}} que nais al pè del Puèg Falcon. Fa virar tres molins abans de traversar [[Valbrunèl]]. Quand plòu fòrça, l'aiga monta fins a la pòrta de la glèisa.</text>
    </revision>
  </page>
  <page>
    <title>Fièra de Valbrunèl</title><ns>0</ns><id>3</id>
    <revision>
      <id>103</id><timestamp>2022-10-07T12:00:00Z</timestamp>
      <contributor><username>Garriga Blava</username></contributor><model>wikitext</model>
      <text xml:space="preserve">La '''fièra de Valbrunèl''' se ten lo primièr dimenge de setembre. A tres moments:
* lo mercat de las [[feda]]s, de bon matin;
* lo repais jos la tautèra de la plaça;
* lo bal, que dura tota la nuèch.</text>
    </revision>
  </page>
  <page>
    <title>La Gravassa</title><ns>0</ns><id>4</id>
    <revision>
      <id>104</id><timestamp>2022-10-08T12:00:00Z</timestamp>
      <contributor><username>Peiròt77</username></contributor><model>wikitext</model>
      <text xml:space="preserve">#REDIRECCION [[Gravassa]]</text>
    </revision>
  </page>
  <page>
    <title>Discutir:Valbrunèl</title><ns>1</ns><id>5</id>
    <revision>
      <id>105</id><timestamp>2022-10-09T12:00:00Z</timestamp>
      <contributor><username>Mèrle Escur</username></contributor><model>wikitext</model>
      <text xml:space="preserve">== Grafia del nom ==
Cal escriure lo nom del vilatge amb un accent? Ai trobat las doas formas dins los libres. [[Utilizaire:Garriga Blava|Garriga Blava]] ([[Discussion Utilizaire:Garriga Blava|d]]) 3 febrièr de 2019 a 21.07 (CET)
:Òc, totjorn, perque la darrièra vocala es dubèrta. [[Utilizaire:Peiròt77|Peiròt77]] ([[Discussion Utilizaire:Peiròt77|d]]) 4 febrièr de 2019 a 08.30 (CET)
::Mercé plan, o vau corregir dins totes los articles aqueste ser. [[Utilizaire:Garriga Blava|Garriga Blava]] ([[Discussion Utilizaire:Garriga Blava|d]]) 4 febrièr de 2019 a 18.12 (CET)

== Date du château ==
Bonjour, je ne parle pas occitan, mais la date du château me semble fausse. [[Especial:Contribucions/192.0.2.41|192.0.2.41]] 14 julhet de 2020 a 10.02 (CEST)
:Avètz una font per aquò? Los archius del departament donan la meteissa data que nosautres. [[Utilizaire:Mèrle Escur|Mèrle Escur]] ([[Discussion Utilizaire:Mèrle Escur|d]]) 15 julhet de 2020 a 09.45 (CEST)</text>
    </revision>
  </page>
  <page>
    <title>Discutir:Gravassa</title><ns>1</ns><id>6</id>
    <revision>
      <id>106</id><timestamp>2022-10-10T12:00:00Z</timestamp>
      <contributor><username>Garriga Blava</username></contributor><model>wikitext</model>
      <text xml:space="preserve">== Los molins ==
Ne demòra pas que dos, lo tresen es tombat l'ivèrn passat. [[Utilizaire:Mèrle Escur|Mèrle Escur]] ([[Discussion Utilizaire:Mèrle Escur|d]]) 9 març de 2021 a 17.20 (CET)
:Anarai far de fotografias dissabte, se fa bèl temps. [[Utilizaire:Peiròt77|Peiròt77]] ([[Discussion Utilizaire:Peiròt77|d]]) 10 març de 2021 a 07.55 (CET)</text>
    </revision>
  </page>
  <page>
    <title>Discussion Utilizaire:192.0.2.41</title><ns>3</ns><id>7</id>
    <revision>
      <id>107</id><timestamp>2022-10-11T12:00:00Z</timestamp>
      <contributor><username>Peiròt77</username></contributor><model>wikitext</model>
      <text xml:space="preserve">{{Benvenguda}} [[Utilizaire:Peiròt77|Peiròt77]] ([[Discussion Utilizaire:Peiròt77|d]]) 14 julhet de 2020 a 11.00 (CEST)</text>
    </revision>
  </page>
  <page>
    <title>Wikipèdia:La tavèrna</title><ns>4</ns><id>8</id>
    <revision>
      <id>108</id><timestamp>2022-10-12T12:00:00Z</timestamp>
      <contributor><username>Mèrle Escur</username></contributor><model>wikitext</model>
      <text xml:space="preserve">== Un talhièr d'escritura ==
Prepausi de nos trobar a la bibliotèca per escriure ensems. Escrivètz-me a garriga@example.org se volètz venir. [[Utilizaire:Garriga Blava|Garriga Blava]] ([[Discussion Utilizaire:Garriga Blava|d]]) 2 octobre de 2022 a 12.00 (CEST)
:Bona idèa! Portarai lo diccionari e una fogaça. [[Utilizaire:Mèrle Escur|Mèrle Escur]] ([[Discussion Utilizaire:Mèrle Escur|d]]) 2 octobre de 2022 a 14.31 (CEST)

== Maintenance notice ==
The wiki will be read-only for a few minutes on Tuesday. [[Utilizaire:MediaWiki message delivery|MediaWiki message delivery]] ([[Discussion Utilizaire:MediaWiki message delivery|d]]) 5 octobre de 2022 a 03.00 (CEST)</text>
    </revision>
  </page>
  <page>
    <title>Modèl:Unitat</title><ns>10</ns><id>9</id>
    <revision>
      <id>109</id><timestamp>2022-10-13T12:00:00Z</timestamp>
      <contributor><username>Garriga Blava</username></contributor><model>wikitext</model>
      <text xml:space="preserve">{{formatnum:{{{1}}}}}&amp;nbsp;{{{2}}}</text>
    </revision>
  </page>
  <page>
    <title>Modèl:Infobox vilatge</title><ns>10</ns><id>10</id>
    <revision>
      <id>110</id><timestamp>2022-10-14T12:00:00Z</timestamp>
      <contributor><username>Peiròt77</username></contributor><model>wikitext</model>
      <text xml:space="preserve">{| class="infobox"
! {{{nom}}}
|-
| {{{altitud}}} m
|}</text>
    </revision>
  </page>
  <page>
    <title>Modèl:Populacion</title><ns>10</ns><id>11</id>
    <revision>
      <id>111</id><timestamp>2022-10-15T12:00:00Z</timestamp>
      <contributor><username>Mèrle Escur</username></contributor><model>wikitext</model>
      <text xml:space="preserve">{{#invoke:Populacion|afichar}}</text>
    </revision>
  </page>
  <page>
    <title>Modèl:Benvenguda</title><ns>10</ns><id>12</id>
    <revision>
      <id>112</id><timestamp>2022-10-16T12:00:00Z</timestamp>
      <contributor><username>Garriga Blava</username></contributor><model>wikitext</model>
      <text xml:space="preserve">&lt;div style="border: 1px solid gray"&gt;Benvenguda sus aqueste wiki!&lt;/div&gt;</text>
    </revision>
  </page>
</mediawiki>
