<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="mill" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="mill-tiles.png" width="64" height="16"/>
 <tile id="2">
  <properties>
   <property name="terrain" value="swamp"/>
  </properties>
 </tile>
 <tile id="3">
  <objectgroup draworder="index">
   <object id="1" x="2" y="2" width="12" height="12"/>
  </objectgroup>
 </tile>
 <wangsets>
  <wangset name="Ground" type="corner" tile="-1">
   <wangcolor name="Dirt" color="#a0683a" tile="-1" probability="1"/>
   <wangcolor name="Mud" color="#5c5a34" tile="-1" probability="1"/>
   <wangtile tileid="2" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="3" wangid="0,1,0,2,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
