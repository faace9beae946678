// Shows only the claims of the paper and the verdict that are chosen, with their studies.

const form = document.querySelector(".filters");
const claims = [...document.querySelectorAll(".claim")];

function filter() {
  const wanted = [...new FormData(form)].filter(([, value]) => value);
  for (const claim of claims) claim.hidden = wanted.some(([name, value]) => claim.dataset[name] !== value);
  for (const part of document.querySelectorAll(".study, .paper")) part.hidden = !part.querySelector(".claim:not([hidden])");
  form.querySelector("output").value = `${claims.filter((claim) => !claim.hidden).length} of ${claims.length} claims`;
}

form.addEventListener("change", filter);
form.hidden = false;
filter();
