<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-waysmith-level">
    <comment>Waysmith level</comment>
    <sub-class-of type="application/json"/>
    <icon name="waysmith"/>
    <glob pattern="*.wslevel"/>
  </mime-type>
  <mime-type type="application/x-waysmith-navigation">
    <comment>Waysmith baked navigation</comment>
    <icon name="waysmith"/>
    <glob pattern="*.wsnav"/>
  </mime-type>
  <mime-type type="application/x-waysmith-fog">
    <comment>Waysmith fog of war</comment>
    <icon name="waysmith"/>
    <glob pattern="*.wsfog"/>
  </mime-type>
</mime-info>
