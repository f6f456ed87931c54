# Turns a full trace into the lines of a scenario: the time to a tenth of a second, who, and what.

def share: if .share then " \(.share[0])/\(.share[1])" else "" end;
def facts: .facts | to_entries | sort_by(.key) | map("\(.key) = \(.value)") | join(", ");
def line(who; what): "\((.t * 10 | round) / 10)s\t\(who)\t\(what)";

if .event == "issued" and (.to_role or .reserve | not) then
    line("\(.agent) > \(.to)";
         "\(if .desire then "desire" else "instruct" end) \(.task) priority \(.priority)")
elif .event == "started" then line(.agent; "started \(.task)\(share)")
elif .event == "share" then line(.agent; "shares \(.task)\(share)")
elif .event == "ended" then line(.agent; "ended \(.task) \(.outcome)")
elif .event == "answer" and .for_observers then
    line(.agent; "asked \(.ask): \(if .facts == {} then .holds else facts end)")
elif .event == "joined" and .t > 0 then line(.agent; "joined \(.group)")
elif .event == "join_refused" then line(.agent; "refused by \(.group)")
elif .event == "left" then line(.agent; "left \(.group)")
elif .event == "summary" then .waiting[] | "end\t\(.agent)\twaits for \(.task)"
else empty end
