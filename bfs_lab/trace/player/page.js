// The page that `trace --html` writes: the player, and nothing else.
import { byId } from "./dom.js";
import { mountPlayer } from "./player.js";

mountPlayer(byId("player"), JSON.parse(byId("data").textContent ?? ""));
