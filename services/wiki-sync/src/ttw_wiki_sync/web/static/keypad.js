// The on-screen digits, for a device with no keyboard.
"use strict";

for (const key of document.querySelectorAll("[data-digit]")) {
  key.addEventListener("click", () => {
    const code = document.getElementById("code");
    code.value = key.dataset.digit ? code.value + key.dataset.digit : code.value.slice(0, -1);
  });
}
