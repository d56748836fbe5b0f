LevelA=/*JSON[*/{"entities":[],"layer":[]}/*]JSON*/;
LevelB={entities:[{type:"EntityDoor",x:1e3,y:2}],layer:[{name:"collision",tilesize:8,preRender:!1,data:[[1]]}]};
