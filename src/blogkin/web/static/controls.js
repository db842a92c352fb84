// Keeps the address short, and greys out time sensitivity for methods that have none.
"use strict";
{
  const form = document.querySelector(".controls");
  const { method, decay } = form.elements;
  const update = () => {
    decay.disabled = !form.dataset.timed.split(" ").includes(method.value);
  };
  method.addEventListener("change", update);
  window.addEventListener("pageshow", update);
  form.addEventListener("formdata", ({ formData }) => {
    for (const [key, value] of [...formData]) {
      if (value === "" || value === form.elements[key].dataset.usual) formData.delete(key);
    }
  });
}
