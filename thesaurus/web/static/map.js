// A concept among its neighbours. Imported edges are solid, and proposed ones are dashed.
import { h, href } from "./dom.js";
import { TAGS, t } from "./words.js";

const [ROW, ROWS] = [23, 22]; // pixels a row, and about how many rows a side holds

export function map(entry) {
  const narrow = innerWidth < 700;
  const groups = Object.keys(TAGS)
    .map((relation) => [relation, entry.links.filter((link) => link.relation === relation)])
    .filter(([, links]) => links.length);
  const sides = (narrow ? [[], groups] : balanced(groups)).map(rows);
  const [width, height] = [narrow ? 330 : 640, ROW * Math.max(3, ...sides.map((side) => side.length)) + 8];
  const centre = { x: narrow ? 14 : width / 2, y: height / 2 };
  const shapes = sides.map((side, right) => side.map((item, i) =>
    shape(item, centre, right ? 1 : -1, centre.y + (i - (side.length - 1) / 2) * ROW)));
  const statuses = ["imported", "accepted", "proposed"];
  return h("figure.map",
    h("svg", { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": t("Neighbours") },
      shapes, h("circle.centre", { cx: centre.x, cy: centre.y, r: 8 })),
    h("figcaption.legend", h("span.self", entry.term), statuses.map((s) => h("span", { class: s }, t(s)))));
}

/** Broader goes left and narrower right. Each other relation joins the shorter side. */
function balanced(groups) {
  const sides = ["broader", "narrower"].map((name) => groups.filter(([relation]) => relation === name));
  for (const group of groups.filter((x) => !sides.flat().includes(x))) {
    sides[Number(rows(sides[1]).length < rows(sides[0]).length)].push(group);
  }
  return sides;
}

/** A heading for each relation, then its links. Where room is short, each status gets its share. */
function rows(groups) {
  const room = Math.max(3, Math.floor(ROWS / groups.length) - 1);
  return groups.flatMap(([relation, links]) => {
    const [settled, mined] = [true, false].map((is) => links.filter((x) => Boolean(x.concept) === is));
    const kept = settled.slice(0, Math.max(Math.ceil(room / 2), room - mined.length));
    const shown = [...kept, ...mined].slice(0, room);
    const count = shown.length < links.length ? ` ${shown.length} / ${t("{}", links.length)}` : "";
    return [t(relation) + count, ...shown];
  });
}

function shape(item, centre, direction, y) {
  const x = centre.x + direction * 88;
  const place = { x: x + direction * 10, y: y + 4, "text-anchor": direction < 0 ? "end" : "start" };
  if (typeof item === "string") return h("text.heading", place, item);
  const middle = (x + centre.x) / 2;
  const go = () => (location.hash = href("browse", { id: item.concept ?? item.term }));
  return h("g", { class: item.status, onclick: go },
    h("path", { d: `M${centre.x} ${centre.y}C${middle} ${centre.y} ${middle} ${y} ${x - direction * 4} ${y}` }),
    h("circle", { cx: x, cy: y, r: 3.5 }),
    h("text", place, shortened(item.term)));
}

/** A Japanese character is twice as wide. */
function shortened(label, room = 28) {
  const kept = [...label].filter((character) => (room -= character > "\u2e7f" ? 2 : 1) >= 0).join("");
  return kept === label ? label : `${kept}…`;
}
