<objecttypes><objecttype name="Bat"><property name="hp" type="int" default="4"/>
<property name="tint" type="color" default="#ff102030"/></objecttype></objecttypes>
