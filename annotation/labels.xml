<View>
  <Style>.text .lsf-htx-richtext { font-size: 22px !important; margin-bottom: 16px; }</Style>
  <View className="text"><Text name="text" value="$text" selectionEnabled="false"/></View>
  {% if adjudication %}
  <Text name="opinions" value="$opinions" selectionEnabled="false"/>
  {% endif %}
  <Choices name="label" toName="text" choice="{{ 'multiple' if task == 'languages' else 'single' }}" required="true" showInline="true">
    {% for label in labels %}
    <Choice value="{{ label }}"/>
    {% endfor %}
  </Choices>
  <TextArea name="note" toName="text" placeholder="A note, if you like" rows="1" maxSubmissions="1" editable="true"/>
</View>
