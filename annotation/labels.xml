<View className="task">
  {% include "common.xml" %}
  <View className="text" style="margin-bottom: 16px"><Text name="text" value="$text" selectionEnabled="false"/></View>
  {% if adjudication %}
  <View className="opinions"><Text name="opinions" value="$opinions" selectionEnabled="false"/></View>
  {% endif %}
  <Choices name="label" toName="text" choice="{{ 'multiple' if task == 'languages' else 'single' }}" required="true" showInline="true">
    {% for label in labels %}
    <Choice value="{{ label }}"/>
    {% endfor %}
  </Choices>
  <TextArea name="note" toName="text" placeholder="A note, if you like" rows="1" maxSubmissions="1" editable="true"/>
  <View className="guidelines">
    <Collapse>
      <Panel value="Guidelines. Choose, then submit with Ctrl+Enter.">
        <HyperText name="guidelines" inline="true" selectionEnabled="false">
          {% include "labels.html" %}
        </HyperText>
      </Panel>
    </Collapse>
  </View>
</View>
