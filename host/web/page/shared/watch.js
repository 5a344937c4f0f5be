// Follows what dmhost says of a match. `onChange` gets the whole state, and the keys that have changed.

export function watch(path, onChange, onLost) {
  const state = {};
  let socket;
  let isStopped = false;

  function connect() {
    const address = new URL(path, location.href);
    address.protocol = "ws:";
    socket = new WebSocket(address);
    socket.onmessage = ({ data }) => {
      const changes = JSON.parse(data);
      if (!isStopped) onChange(Object.assign(state, changes), changes);
    };
    socket.onclose = () => {
      if (isStopped) return;
      onLost();
      setTimeout(() => isStopped || connect(), 1000);
    };
  }

  connect();
  return {
    lookNow: () => socket.readyState === WebSocket.OPEN && socket.send(""),
    stop() {
      isStopped = true;
      socket.close();
    },
  };
}
