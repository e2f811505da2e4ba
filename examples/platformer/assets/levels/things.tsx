<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="things" tilewidth="56" tileheight="52" tilecount="10" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="Hero">
  <properties>
   <property name="asset" value="sprites/pip"/>
  </properties>
  <image width="24" height="20" source="art/pip.png"/>
 </tile>
 <tile id="1" type="Coin">
  <properties>
   <property name="asset" value="sprites/coin"/>
  </properties>
  <image width="12" height="14" source="art/coin.png"/>
 </tile>
 <tile id="2" type="Snail">
  <properties>
   <property name="asset" value="sprites/snail"/>
  </properties>
  <image width="20" height="14" source="art/snail.png"/>
 </tile>
 <tile id="3" type="Flier">
  <properties>
   <property name="asset" value="sprites/bee"/>
  </properties>
  <image width="16" height="14" source="art/bee.png"/>
 </tile>
 <tile id="4" type="Flier">
  <properties>
   <property name="asset" value="sprites/bat"/>
  </properties>
  <image width="22" height="14" source="art/bat.png"/>
 </tile>
 <tile id="5" type="Spring">
  <properties>
   <property name="asset" value="sprites/spring"/>
  </properties>
  <image width="18" height="18" source="art/spring.png"/>
 </tile>
 <tile id="6" type="Lantern">
  <properties>
   <property name="asset" value="sprites/lantern"/>
  </properties>
  <image width="40" height="42" source="art/lantern.png"/>
 </tile>
 <tile id="7" type="Raft">
  <properties>
   <property name="asset" value="sprites/raft"/>
  </properties>
  <image width="48" height="8" source="art/raft.png"/>
 </tile>
 <tile id="8" type="Goal">
  <properties>
   <property name="asset" value="sprites/burrow"/>
  </properties>
  <image width="56" height="44" source="art/burrow.png"/>
 </tile>
 <tile id="9" type="Goal">
  <properties>
   <property name="asset" value="sprites/home"/>
  </properties>
  <image width="56" height="52" source="art/home.png"/>
 </tile>
</tileset>
