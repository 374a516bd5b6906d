<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-tilemap">
    <comment>Tile map</comment>
    <sub-class-of type="text/plain"/>
    <icon name="chat-tilemap"/>
    <glob pattern="*.tilemap"/>
    <magic priority="50">
      <match type="string" offset="0" value="&lt;tilemap "/>
    </magic>
  </mime-type>
</mime-info>
