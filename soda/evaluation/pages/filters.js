// Shows the sentences in #sentences that match every menu and the search box.
const list = document.getElementById("sentences");
const menus = [...list.querySelectorAll("select")];
const words = document.getElementById("words");
const rows = [...list.querySelectorAll("li")].map((row) => ({
  row,
  filters: ["", ...row.dataset.filters.split(" ")],
  text: row.querySelector(".sentence").textContent.toLowerCase(),
}));

function filter() {
  const wanted = words.value.trim().toLowerCase();
  for (const { row, filters, text } of rows) {
    row.hidden = !(menus.every((menu) => filters.includes(menu.value)) && text.includes(wanted));
  }
  for (const group of list.querySelectorAll("section")) group.hidden = !group.querySelector("li:not([hidden])");
  document.getElementById("shown").value = `${rows.filter(({ row }) => !row.hidden).length} of ${rows.length}`;
}

for (const link of document.querySelectorAll("[data-filter]")) {
  link.addEventListener("click", () => {
    for (const menu of menus) {
      menu.value = link.dataset.filter;
      if (menu.selectedIndex < 0) menu.value = "";
    }
    words.value = "";
    filter();
  });
}
list.addEventListener("input", filter);
window.addEventListener("pageshow", filter);
