class Keeper {
  drawn() {}
  soon() {}
}
