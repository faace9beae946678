<scenario>
    <set-param t="30s" module="group[1]" par="numFlows" value="0"/>
    <set-param t="60s" module="group[1]" par="numFlows" value="10"/>
    <set-param t="90s" module="group[0]" par="numFlows" value="0"/>
    <set-param t="120s" module="group[0]" par="numFlows" value="10"/>
</scenario>
