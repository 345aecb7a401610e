// A tab whose sign-in has ended shows the sign-in page, where Streamlit would show only a connection error.
setInterval(async () => {
  const answer = await fetch("/_stcore/health").catch(() => null);
  if (answer?.status === 401) location.reload();
}, 3000);
