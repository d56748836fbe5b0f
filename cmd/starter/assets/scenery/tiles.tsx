<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" tilecount="128" columns="16">
 <image source="tiles.png" width="256" height="128"/>
 <tile id="8">
  <animation>
   <frame tileid="8" duration="150"/>
   <frame tileid="9" duration="150"/>
   <frame tileid="10" duration="150"/>
   <frame tileid="11" duration="150"/>
  </animation>
 </tile>
 <tile id="12">
  <animation>
   <frame tileid="12" duration="150"/>
   <frame tileid="13" duration="150"/>
   <frame tileid="14" duration="150"/>
   <frame tileid="15" duration="150"/>
  </animation>
 </tile>
 <tile id="24">
  <animation>
   <frame tileid="24" duration="150"/>
   <frame tileid="25" duration="150"/>
   <frame tileid="26" duration="150"/>
   <frame tileid="27" duration="150"/>
  </animation>
 </tile>
 <tile id="28">
  <animation>
   <frame tileid="28" duration="150"/>
   <frame tileid="29" duration="150"/>
   <frame tileid="30" duration="150"/>
   <frame tileid="31" duration="150"/>
  </animation>
 </tile>
 <tile id="40">
  <animation>
   <frame tileid="40" duration="150"/>
   <frame tileid="41" duration="150"/>
   <frame tileid="42" duration="150"/>
   <frame tileid="43" duration="150"/>
  </animation>
 </tile>
 <tile id="44">
  <animation>
   <frame tileid="44" duration="150"/>
   <frame tileid="45" duration="150"/>
   <frame tileid="46" duration="150"/>
   <frame tileid="47" duration="150"/>
  </animation>
 </tile>
 <tile id="60">
  <animation>
   <frame tileid="60" duration="150"/>
   <frame tileid="61" duration="150"/>
   <frame tileid="62" duration="150"/>
   <frame tileid="63" duration="150"/>
  </animation>
 </tile>
 <tile id="76">
  <animation>
   <frame tileid="76" duration="150"/>
   <frame tileid="77" duration="150"/>
   <frame tileid="78" duration="150"/>
   <frame tileid="79" duration="150"/>
  </animation>
 </tile>
</tileset>
