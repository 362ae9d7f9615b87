"""A real Neo4j for the tests, run from its Maven artifact on loopback."""

import os
import secrets
import shutil
import socket
import subprocess
import time
from pathlib import Path

from filelock import FileLock
from neo4j import GraphDatabase
from neo4j.exceptions import DriverError, Neo4jError

VERSION = "5.26.30"
QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
POM = f"""<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>hazardgraph</groupId><artifactId>test-server</artifactId><version>1</version>
  <dependencies>
    <dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{VERSION}</version></dependency>
  </dependencies>
</project>"""
START_SECONDS = 240


def missing_tools():
    return [tool for tool in ("java", "mvn") if shutil.which(tool) is None]


def classpath():
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "hazardgraph" / f"neo4j-{VERSION}"
    cache.mkdir(parents=True, exist_ok=True)
    file = cache / "classpath"
    with FileLock(cache / "lock"):
        if not file.exists() or not all(Path(jar).is_file() for jar in file.read_text().split(os.pathsep)):
            (cache / "pom.xml").write_text(POM)
            goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"
            subprocess.run(["mvn", "-B", "-q", goal, f"-Dmdep.outputFile={file}"], cwd=cache, check=True)
    return file.read_text()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Neo4j:
    """`stop` and `start` keep the data, the port and the password."""

    def __init__(self, home, *, heap="384m", jvm_options=QUICK_START):
        self.home = home
        self.password = secrets.token_hex()
        self._java = ["java", f"-Xmx{heap}", *jvm_options, "-cp", classpath()]
        self._process = None
        address = f"127.0.0.1:{free_port()}"
        self.uri = f"bolt://{address}"
        settings = {
            "server.bolt.listen_address": address,
            "server.bolt.advertised_address": address,
            "server.http.enabled": "false",
            "server.memory.pagecache.size": "256m",
            "dbms.security.auth_enabled": "true",
            "dbms.security.auth_max_failed_attempts": 0,
            "dbms.usage_report.enabled": "false",
            "db.tx_log.preallocate": "false",
            "db.transaction.monitor.check.interval": "200ms",
        }
        (home / "conf").mkdir(parents=True)
        (home / "conf" / "neo4j.conf").write_text("".join(f"{name}={value}\n" for name, value in settings.items()))

    def start(self):
        is_new = not (self.home / "data" / "databases" / "system").exists()
        entry_point = ["org.neo4j.server.CommunityEntryPoint", f"--home-dir={self.home}"]
        with (self.home / "console.log").open("w") as log:
            self._process = subprocess.Popen(
                [*self._java, *entry_point, f"--config-dir={self.home / 'conf'}"], stdout=log, stderr=log
            )
        if is_new:
            change = f"ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO '{self.password}'"
            self._when_up(change, password="neo4j", database="system")
        self._when_up("RETURN 1", password=self.password, database="neo4j")

    def stop(self):
        if self._process is not None:
            self._process.kill()
            self._process.wait()

    def run(self, cypher, **parameters):
        """As the database's own user would, with every right. Returns the rows."""
        with GraphDatabase.driver(self.uri, auth=("neo4j", self.password)) as driver, driver.session() as session:
            return session.run(cypher, parameters).values()

    def wipe(self):
        self.run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS")

    def admin(self, *arguments):
        """Run `neo4j-admin`."""
        command = [*self._java, "org.neo4j.cli.AdminTool", *arguments]
        environment = {**os.environ, "NEO4J_HOME": str(self.home), "NEO4J_CONF": str(self.home / "conf")}
        return subprocess.run(command, env=environment, cwd=self.home, capture_output=True, text=True)

    def _when_up(self, cypher, *, password, database):
        deadline = time.monotonic() + START_SECONDS
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                with (
                    GraphDatabase.driver(self.uri, auth=("neo4j", password)) as driver,
                    driver.session(database=database) as session,
                ):
                    return session.run(cypher).consume()
            except (DriverError, Neo4jError):
                time.sleep(0.3)
        self.stop()
        raise RuntimeError(f"Neo4j did not start:\n{(self.home / 'console.log').read_text()}")
