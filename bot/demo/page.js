
// Added to simcord's preview, for visitors who expect it to behave as Discord does.
{
  document.title = "Serum demo";
  document.querySelector(".preview-brand strong").textContent = "Serum demo";
  document.querySelector(".preview-brand small").textContent = "on SimCord";

  // "In 30 seconds" counts down. Such a timestamp is the kind that shows no clock time.
  const words = new Intl.RelativeTimeFormat("en-US", { numeric: "auto" });
  const units = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
  setInterval(() => {
    for (const time of document.querySelectorAll("time.discord-timestamp")) {
      if (time.textContent.includes(":")) continue;
      const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
      const [unit, length] = units.find(([, length]) => Math.abs(seconds) >= length) ?? units[3];
      time.textContent = words.format(Math.round(seconds / length), unit);
    }
  }, 1000);

  // Of the preview's running commentary, show only what went wrong.
  const status = document.getElementById("action-status");
  new MutationObserver(() => {
    const isBad = /not completed|uncertain|interrupted|unavailable|ended/.test(status.textContent);
    status.classList.toggle("is-notice", isBad);
  }).observe(status, { childList: true });
}
