<View>
  <Style>
    .lsf-htx-richtext { font-size: 22px !important; line-height: 1.4; }
    .htx-highlight { display: inline-block; text-align: center; line-height: 1.3; padding: 4px 8px; margin: 6px 1px;
      border-radius: 5px; border: 2px solid transparent !important; }
    .htx-highlight::after { display: block; font: 600 13px sans-serif !important; }
    .htx-highlight area { display: none; }
    .htx-highlight[data-label$="?"] { border: 2px dashed #c2410c !important; }
    .htx-highlight[data-label$=":?"] { border: 2px solid #dc2626 !important; }
    .tags .lsf-label:nth-child(n+{{ tags | length + 1 }}) { display: none; }
    .choices .lsf-htx-richtext { font-size: 15px !important; margin-top: 12px; }
    .guidelines td { padding-right: 1.2em; }
    .guidelines p, .guidelines li, .guidelines h4 { margin: .6em 0; }
    .remarks { margin-top: 20px; }
    {% for label in labels %}
    .htx-highlight[data-label$=":{{ label }}"]::after { content: "{{ label }}" !important; }
    {% endfor %}
  </Style>
  <View className="tags">
    <Labels name="pos" toName="text">
      {% for label in labels %}
      {% set key, colour = tags.get(label.rstrip("?"), ("", "#dc2626")) %}
      <Label value="{{ label }}" hotkey="{{ key if label in tags else 'f' ~ (loop.index + 20) }}" background="{{ colour }}"/>
      {% endfor %}
    </Labels>
  </View>
  <Text name="text" value="$text" showLabels="true" selectionEnabled="{{ 'true' if adjudication else 'false' }}"/>
  {% if adjudication %}
  <View className="choices"><Text name="opinions" value="$opinions" selectionEnabled="false"/></View>
  {% endif %}
  <View className="remarks">
    {% if not adjudication %}
    <Choices name="flag" toName="text" choice="multiple"><Choice value="wrong tokens" hotkey="w"/></Choices>
    {% endif %}
    <TextArea name="note" toName="text" placeholder="A note, if you like" rows="1" maxSubmissions="1" editable="true"/>
  </View>
</View>
