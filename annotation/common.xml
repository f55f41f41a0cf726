<Style>
  .notice h3 { color: #9a3412; background: #ffedd5; padding: 8px 12px; border-radius: 5px; font-size: 16px; }
  .notice h3:empty, .direction { display: none; }
  .task:has(.direction h3:not(:empty)) .text .lsf-htx-richtext { direction: rtl; text-align: right; }
  .text .lsf-htx-richtext { font-size: 22px !important; line-height: 1.6 !important; overflow-wrap: anywhere; }
  .opinions .lsf-htx-richtext { font-size: 15px !important; margin: 12px 0; }
  .remarks, .guidelines { margin-top: 20px; }
  .guidelines .lsf-htx-richtext { font-size: 15px !important; line-height: 1.5 !important; white-space: normal; }
  .guidelines .ant-collapse-content-box { max-height: 40vh; overflow-y: auto; }
  .guidelines td { padding-right: 1.2em; }
  .guidelines p, .guidelines li, .guidelines h4 { margin: .6em 0; }
</Style>
{# Headers, since a task may lack these fields, and Label Studio insists only on those of named tags. #}
<View className="notice"><Header value="$notice"/></View>
<View className="direction"><Header value="$direction"/></View>
